"""Two sets on the same deals: nothing is claimed of a copy, and a stronger Spoil is named."""

from math import sqrt
from random import Random
from statistics import stdev

import pytest
from msgspec.structs import replace

from hemloch.bots import paired_deals
from hemloch.bots.balance import BalanceSpec
from hemloch.bots.counterparts import Likeness, line_up
from hemloch.bots.differences import PairedTally, differences
from hemloch.bots.network import general_network
from hemloch.bots.paired_deals import ComparisonSpec, counts_of, play_deal, play_deals
from hemloch.engine.seats import CHANCE
from hemloch.formats.editor.checking import check_set_draft
from hemloch.formats.shipped import shipped_cards
from hemloch.views.comparison import comparison_view
from tests.bots.test_same_rules import disguised
from tests.support.cardsets import random_card_set
from tests.support.editor import HOUSE, OVERPOWERED, edited_draft

CARDS = shipped_cards("house-2")


def changed(**parts):
    set_draft = HOUSE
    for slug, fields in parts.items():
        set_draft = edited_draft(set_draft, slug.replace("_", "-"), fields)
    return check_set_draft(set_draft).cards


def against_house(cards, level="normal"):
    return ComparisonSpec(BalanceSpec(cards, level, 1), CARDS)


@pytest.mark.parametrize("copy", [CARDS, disguised(CARDS)[0]], ids=["copy", "disguised"])
def test_nothing_is_claimed_of_a_copy(copy):
    spec = against_house(copy)
    view = comparison_view(spec, tally := play_deals(spec, range(30)))
    assert not any(it.gaps_squared for it in tally.sums.values())
    assert (view.findings, "same rules" in view.verdict) == ([], True)
    assert all(it.low < 0 < it.high for it in view.by_kind["score"] + view.by_kind["item_used"])


def test_a_planted_spoil_is_named_first():
    spec = against_house(changed(spoil_3=OVERPOWERED))
    view = comparison_view(spec, play_deals(spec, range(40)))
    assert view.changes == ["Changed: Bone Crown"]
    assert view.findings[0].finding == "Bone Crown is picked first more often."


def test_a_changed_card_is_dealt_where_its_counterpart_is():
    cards = changed(
        spoil_3=OVERPOWERED, district_1={"nights.0": "6"}, agenda_2={"goals.0.influence": "1"}
    )
    night = CARDS.districts[0].nights[0]
    for number in range(4):
        plays = [play_deal(side, number) for side in against_house(cards, "0").sides]
        ours, theirs = (
            [step for step, actor in zip(it.steps, it.actors, strict=True) if actor == CHANCE]
            for it in plays
        )
        assert [it.replace("district-0 6", f"district-0 {night}") for it in ours] == theirs

    lined_up = line_up(cards, CARDS)
    pairs = zip(lined_up.cards.spoils, lined_up.against.spoils, strict=True)
    (differing,) = (ours.id for ours, theirs in pairs if ours != theirs)
    assert differing == lined_up.spoils[2].id


@pytest.mark.parametrize("seed", range(3))
def test_sets_with_nothing_in_common_get_the_same_deals(seed):
    sides = against_house(random_card_set(seed), "0").sides
    for number in range(4):
        counted = (counts_of(play_deal(side, number)).items() for side in sides)
        ours, theirs = ({figure: chances for figure, (_, chances) in it} for it in counted)
        assert ours == theirs


def test_a_house_set_is_played_by_the_network_that_plays_the_other(monkeypatch):
    move_at, networks = paired_deals.move_at, set()

    def watched(*arguments, network):
        networks.add(network)
        return move_at(*arguments, network=network)

    monkeypatch.setattr(paired_deals, "move_at", watched)
    play_deals(against_house(changed(spoil_3=OVERPOWERED)), [0])
    assert networks == {general_network()}


def test_cards_are_matched_by_rules_then_by_name_and_the_rest_in_order():
    new = OVERPOWERED | {"name": "Orb"}
    cards = changed(
        spoil_1={"name": "Gem"}, spoil_2=OVERPOWERED, spoil_3=new, spoil_4=new | {"name": "Urn"}
    )
    shuffled = replace(cards, spoils=(*cards.spoils[2:], *cards.spoils[:2]))
    pairs = line_up(shuffled, CARDS).spoils
    assert [
        (it.name, it.former, it.likeness) for it in pairs if it.likeness != Likeness.UNCHANGED
    ] == [
        ("Orb", "Bone Crown", Likeness.NEW),
        ("Urn", "Shuttered Lantern", Likeness.NEW),
        ("Gem", "Gemmed Bauble", Likeness.RENAMED),
        ("Tarnished Mirror", "Tarnished Mirror", Likeness.CHANGED),
    ]


def tally_of(gaps, chances=1, figures=1):
    tally, names = PairedTally(), [("score", str(it)) for it in range(figures)]
    for gap in gaps:
        tally.add_deal(
            dict.fromkeys(names, (gap * chances, chances)), dict.fromkeys(names, (0, chances))
        )
    return tally


def test_an_interval_counts_deals_and_widens_with_the_number_of_figures():
    rng = Random(1)
    gaps = [rng.gauss(0, 5) for _ in range(400)]
    error = stdev(gaps) / sqrt(len(gaps))
    # Student's t for 399 degrees of freedom, at 5% and at 5% / 50.
    for options, t in (({}, 1.966), ({"chances": 4}, 1.966), ({"figures": 50}, 3.315)):
        reach = differences(tally_of(gaps, **options))["score", "0"].reach
        assert reach == pytest.approx(t * error, rel=0.002)
    assert differences(tally_of(gaps[:29])) == {}
