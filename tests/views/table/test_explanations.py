"""What the sheets say of a position."""

import re
from html import unescape

import pytest

from hemloch.engine import Playthrough, setup_of
from hemloch.formats.shipped import default_cards
from hemloch.views.table.board import board_view
from hemloch.web.rendering.table import changed_regions, draw
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import random_match
from tests.support.positions import WEEK, after_the_seizures, special_action
from tests.support.table import NAMES, decisions, first_decision, form_of, table_html

TWICE = ("boneyard 1", "alleys 1", "boneyard 2")


def told(state, region, seat="orange"):
    """The words of a region, after those of its pictures."""
    view = board_view(Playthrough(state), Viewer.of(NAMES, seat, [seat] if seat else []))
    html = next(draw(it) for it in view.explanations.regions if it.id == f"explain-{region}")
    spaced = re.sub(r"</?(?:div|span|small|li|strong|i)\b[^>]*>", " ", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", "", spaced)).split())


@pytest.mark.parametrize(
    ("orange", "nights", "seat", "sentence"),
    [
        ("ghoul", TWICE, "orange", "Blue would seize it now, 3 to 2."),
        ("ghoul", TWICE, "blue", "You would seize it now, 3 to 2."),
        ("ghoul servitor", TWICE, None, "Level at 3, so both would seize it now."),
        ("ghoul masqued", WEEK[:1], "orange", "You lead here, 4 to 3."),
        ("ghoul masqued", WEEK[:1], None, "Orange leads here, 4 to 3."),
        ("ghoul servitor", WEEK[:1], "blue", "The sides are level at 3."),
    ],
)
def test_a_district_says_who_would_seize_it(orange, nights, seat, sentence):
    state = special_action(orange={"boneyard": orange}, blue={"boneyard": "leader"}, nights=nights)
    assert told(state, "strength-boneyard", seat).endswith(f"Strength: {sentence}")


def test_the_stakes_are_split_between_the_stronger_side_and_the_leader():
    state = special_action(blue={"boneyard": "leader"}, nights=TWICE)
    assert told(state, "stakes-boneyard").startswith(
        "5 at stake The stronger side wins 3 Markers here at the Week’s end. "
        "The Leader earns 2 more."
    )
    assert "A later Night will put 2 Markers at stake here." in told(state, "stakes-alleys")
    assert told(state, "stakes-spires").startswith(
        "to come 1 2 Nothing is at stake here now. "
        "Two later Nights will put 1 Marker and 2 Markers at stake here."
    )


def test_after_its_seizures_a_district_promises_nothing():
    crowded = {"boneyard": "ghoul darkened masqued a2 b2"}
    state = after_the_seizures((*TWICE, "spires 1"), orange=crowded, blue={"boneyard": "b1"})
    assert told(state, "strength-boneyard").endswith("You lead here, 5 to 0.")
    assert told(state, "stakes-boneyard").startswith("Both its Seizures are over")
    assert told(state, "grid-boneyard") == "Here Orange scores 4, and Blue 1."
    assert told(state, "score-orange") == "4 4 Influence, from the parts below."


def test_a_score_says_what_its_projection_is_made_of():
    state = special_action(orange={"boneyard": "ghoul", "cohort": "ghoul"}, nights=["boneyard 2"])
    assert told(state, "score-orange").endswith("would bring 2 Markers and make it about 5.")
    assert told(state, "score-blue").endswith("would bring no Marker.")


def test_a_house_says_what_each_item_does_and_which_are_used():
    state = special_action(orange={"face_up": "scepter scepter", "face_down": "potion"})
    assert told(state, "items-orange") == (
        "Scepter ×2 2 Scepters: Place a Marker anywhere. "
        "Potion 1 Potion: Used, and gone at the Week’s end. 2"
    )
    assert [told(state, f"most-items-{seat}") for seat in ("orange", "blue")] == ["1", "0"]


def test_the_rivals_sheet_names_no_cohort_card_and_no_agenda():
    began, _ = first_decision("special")
    state = began.state
    card, agenda = state.cohorts[1][0].title(), state.setup.agenda[state.agendas[1]].name
    assert card in told(state, "cohort-blue", "blue")
    assert agenda in told(state, "agenda-blue", "blue")
    for other in ("orange", None):
        assert card not in told(state, "cohort-blue", other)
        assert told(state, "agenda-blue", other) == "No score here counts them yet. ?"


def test_the_week_names_its_nights_and_who_has_supremacy():
    state = special_action(blue={"alleys": "leader"}, nights=TWICE, supremacy="blue")
    week = told(state, "week")
    assert "The Boneyard1 Marker The Alley Mazes2 Markers The Boneyard2 Markers Night 4" in week
    assert "keeps only two Minions" in week
    assert "one of the Markers is a Leader’s" in week
    assert "Supremacy is with Blue." in week
    assert "Supremacy is yours." in told(state, "week", "blue")


@pytest.mark.parametrize("agendas", [False, True])
def test_every_region_has_its_place_in_the_table(agendas):
    play, _ = next(decisions(random_match(setup_of(default_cards(), agendas=agendas), 0)))
    viewer = Viewer.of(NAMES, "orange", ["orange"])
    form = form_of(play, viewer)
    ids = {it.id for it in (*form.regions[1:], *form.board.explanations.regions)}
    assert ids == set(re.findall(r'id="([\w-]+)" data-region', table_html(play, viewer)))
    assert ("explain-agenda-blue" in ids) == agendas


def test_no_pick_or_move_is_sent_the_sheets():
    began, _ = first_decision("special")
    sent = changed_regions(form_of(began, Viewer.of(NAMES, "blue", ["blue"])), ())
    assert "explain-" not in "".join(sent.values())
