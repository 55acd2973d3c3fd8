"""The table with format 2's cards: its buttons, its words and its secrets."""

import pytest

from hemloch.engine import Playthrough
from hemloch.views.table.table import Draft, table_view
from hemloch.wording.narration import narrate
from hemloch.wording.viewer import Viewer
from tests.support.positions import house_with, using
from tests.support.table import NAMES, buttons, table_html

BY_HAND = {"do": "by-hand", "text": "<b>Anything</b>"}
PLAYED = ("play masqued boneyard",)
ORANGE = {"cohort": "ghoul", "spires": "leader ghoul a1", "face_down": "potion", "support": 1}
BLUE = {"cohort": "darkened darkened", "boneyard": "ghoul b1", "face_up": "scepter"}
CURTAINED = Viewer.of(NAMES, "orange", shared=True)


def own(seat):
    return Viewer.of(NAMES, seat, [seat])


def at(effect, orange=ORANGE):
    cards = house_with(effect)
    return Playthrough(using("porcelain-mask", cards=cards, orange=orange, blue=BLUE))


def test_the_buttons_lead_to_every_step_by_hand_and_nothing_else():
    play, reached, holds, tried = at(BY_HAND), set(), {""}, set()
    while holds - tried:
        tried.add(held := min(holds - tried))
        page = table_html(play, own("orange"), Draft(PLAYED, held))
        reached |= buttons(page, "steps")
        holds |= buttons(page, "hold")
        assert "<b>Anything" not in page
    assert reached == set(play.after(PLAYED).state.decision.options)


@pytest.mark.parametrize(
    ("effect", "steps", "line"),
    [
        (BY_HAND, ["done"], "By hand: Orange was done."),
        (BY_HAND, ["scheme spires"], "By hand: Orange triggered the Scheme of The Spires."),
        (
            BY_HAND,
            ["hand ghoul blue@boneyard orange"],
            "By hand: Orange moved a Ghoul from your side of The Boneyard to Orange’s Cohort.",
        ),
        (
            BY_HAND,
            ["hand unseen blue supply", "hand darkened blue supply"],
            "By hand: the card drawn was a Darkened.",
        ),
        ({"do": "steal", "item": "any"}, [], "Orange took your Scepter."),
        (
            {"do": "swap", "where": "here"},
            [],
            "Orange swapped a Masqued for your Ghoul in The Boneyard (the only choice).",
        ),
        (
            {"do": "unmark", "whose": "either", "where": "anywhere"},
            ["unmark spires a1"],
            "Orange removed their own Marker on a1 in The Spires.",
        ),
        (
            {"do": "unmark", "whose": "either", "where": "anywhere"},
            ["unmark boneyard b1"],
            "Orange removed your Marker on b1 in The Boneyard.",
        ),
        (
            {"do": "move", "whose": "rival", "minion": "masqued", "from": "here", "to": "alleys"},
            [],
            "Porcelain Mask: no rival Masqued to move.",
        ),
    ],
)
def test_the_rival_reads_what_was_done(effect, steps, line):
    assert narrate(at(effect).after([*PLAYED, *steps]), own("blue"))[-1].text == line


def test_removing_a_marker_is_forecast_for_its_owner():
    play = at({"do": "unmark", "whose": "either", "where": "anywhere"})
    page = table_html(play, own("orange"), Draft(PLAYED))
    assert "Remove the Marker on a1 in The Spires: −1 Influence" in page
    assert "Remove the Marker on b1 in The Boneyard: rival −1 Influence" in page


@pytest.mark.parametrize(
    ("effect", "draft"),
    [
        (BY_HAND, Draft(PLAYED, "cohorts")),
        (BY_HAND, Draft(PLAYED, "hand ghoul orange")),
        ({"do": "deploy", "where": "here", "minion": "ghoul"}, Draft()),
    ],
)
def test_behind_the_curtain_no_pick_tells_what_the_cohort_holds(effect, draft, language):
    one, other = (at(effect, {"cohort": it}) for it in ("ghoul", "alchemist"))
    views = [table_view(play, CURTAINED, draft) for play in (one, other)]
    assert views[0].move == views[1].move
    assert views[0].board.districts == views[1].board.districts
