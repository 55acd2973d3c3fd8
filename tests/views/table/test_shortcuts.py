from itertools import combinations

import pytest

from hemloch.engine.grid import BIT, marker_influence, space_names
from hemloch.views.table.shortcuts import shortcuts
from tests.support.cardsets import random_match, random_setup
from tests.support.positions import after, after_the_seizures, seizure_of, side
from tests.support.table import decisions


@pytest.mark.parametrize("backs", [(), ("boneyard",)])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_grouped_markers_give_the_most_influence_at_once(backs, count):
    spaces = space_names(seizure_of("boneyard", backs=backs).setup.district["boneyard"].spaces)
    for own, rival in combinations(spaces, 2):
        state = seizure_of(
            "boneyard", count, backs=backs,
            orange={"boneyard": f"ghoul {own}"}, blue={"boneyard": rival},
        )  # fmt: skip
        empty = [BIT[space] for space in spaces if space not in (own, rival)]
        best = max(marker_influence(BIT[own] + sum(more)) for more in combinations(empty, count))
        (offer,) = shortcuts(state, True)
        assert marker_influence(after(state, *offer.steps).markers[2]) == best
        assert offer.detail.endswith(f"+{best - 1} Influence")


def test_keeping_a_pair_discards_the_rest_but_servitors():
    state = after_the_seizures(orange={"courtyards": "courtesan ghoul ghoul masqued servitor"})
    kept = {
        o.label: side(after(state, *o.steps), "orange", "courtyards")
        for o in shortcuts(state, True)
    }
    assert kept == {
        "Keep Courtesan + Masqued": "courtesan masqued servitor",
        "Keep Courtesan + Ghoul": "courtesan ghoul servitor",
        "Keep Ghoul + Masqued": "ghoul masqued servitor",
    }


def test_a_pair_of_one_kind_is_counted():
    state = after_the_seizures(orange={"boneyard": "alchemist ghoul ghoul"})
    assert [it.label for it in shortcuts(state, True)] == [
        "Keep two Ghouls",
        "Keep Alchemist + Ghoul",
    ]


def test_one_pick_keeps_the_strongest_in_every_district():
    crowd = "alchemist courtesan ghoul masqued"
    state = after_the_seizures(orange={"boneyard": crowd, "spires": crowd})
    state = after(state, *shortcuts(state, True)[0].steps)
    assert side(state, "orange", "boneyard") == "ghoul masqued"
    assert side(state, "orange", "spires") == "alchemist masqued"


def test_every_shortcut_is_legal_and_stays_within_the_move():
    tried = 0
    for seed in range(15):
        for began, steps in decisions(random_match(random_setup(seed), seed)):
            play = began.after(steps)
            for offer in shortcuts(play.state, True):
                assert len(play.after_move(offer.steps).steps) > len(play.steps)
                tried += 1
    assert tried > 100
