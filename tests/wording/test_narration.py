import pytest

from hemloch.engine import SEATS, BySeat, Playthrough
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import use_language
from hemloch.wording.narration import narrate, with_timings
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import random_match, random_setup
from tests.support.positions import after, after_the_seizures, house_with, seizure_of, using
from tests.support.table import house_match

ORANGE = Viewer.of(BySeat("", ""), "orange", ["orange"])


def told(make, *steps, viewer=ORANGE):
    events = []
    state = after(make(events), *steps, events=events)
    return [line.text for line in narrate(Playthrough(state, ("",), ("",), (events,)), viewer)]


def test_a_seizure_is_told_with_its_arithmetic():
    sides = {
        "orange": {"boneyard": "ghoul masqued alchemist"},
        "blue": {"boneyard": "leader darkened"},
    }
    marks = [f"mark boneyard {space}" for space in ("a2", "b2", "b1")]
    assert told(lambda events: seizure_of("boneyard", events=events, **sides), *marks) == [
        "Seizure of The Boneyard, for 2 Markers: you won, 5 against 4.",
        "You: Alchemist (1), Ghoul (2), Masqued (2). Blue: Darkened (1), Leader (3). "
        "The Leader earned Blue one Marker.",
        "You placed Markers on a2 and b2 in The Boneyard.",
        "Leader: Blue placed a Marker on b1 in The Boneyard.",
    ]


def test_a_supporting_marker_comes_with_its_reason():
    full = {"spires": "a1 c1 a2 b2 c2"}
    twelve = {"courtyards": "a1 b1 a2 b2 c2 b3", "boneyard": "b1 a2 b2 c2 a3 b3", "spires": "ghoul"}
    assert told(lambda events: seizure_of("spires", events=events, orange=full)) == [
        "Seizure of The Spires, for 2 Markers each: a tie at 0, you first.",
        "You gained 2 Supporting Markers, as no space is empty.",
        "Blue gained 2 Supporting Markers, as no space is empty.",
    ]
    lines = told(lambda events: seizure_of("spires", 1, events=events, orange=twelve))
    assert lines[-1] == "You gained a Supporting Marker, as all 12 Markers are placed."


def test_automatic_steps_are_told():
    def bauble(events):
        table = {"supply": {"alchemist": 0, "potion": 0}, "blue": {"boneyard": "ghoul"}}
        return using("gemmed-bauble", events=events, **table)

    blue = Viewer.of(BySeat("", ""), "blue")
    assert told(bauble, "play alchemist boneyard", viewer=blue)[1:] == [
        "Orange played an Alchemist in The Boneyard.",
        "No Alchemist was left, so a Servitor stood in.",
        "That triggered the Scheme of The Boneyard.",
        "Gemmed Bauble: no Potion left to take.",
        "Scheme: Orange discarded your Ghoul from The Boneyard (the only choice).",
    ]


def test_the_deal_and_the_agendas_are_told_only_to_their_owner():
    play = house_match().until(7)
    assert [line.text for line in narrate(play, Viewer.of(BySeat("", "")), 1)] == [
        "Orange drew 4 cards.",
        "Blue drew 4 cards.",
        "Orange drew a secret Agenda.",
        "Blue drew a secret Agenda.",
    ]
    own = play.state.setup.agenda[play.state.agendas[0]].name
    assert narrate(play, ORANGE, 5)[0].text == f"You drew the Agenda {own}."


@pytest.mark.parametrize(
    ("code", "oranges", "blues"),
    [
        (
            "en",
            "You drew two Ghouls, an Alchemist and a Darkened.",
            "You drew an Alchemist, two Courtesans and a Darkened.",
        ),
        (
            "de",
            "Du hast zwei Ghule, einen Alchemisten und einen Schatten gezogen.",
            "Du hast einen Alchemisten, zwei Kurtisanen und einen Schatten gezogen.",
        ),
        (
            "es",
            "Robaste dos gules, un alquimista y una sombra.",
            "Robaste un alquimista, dos cortesanas y una sombra.",
        ),
    ],
)
def test_each_seat_is_told_its_first_cohort_with_like_cards_counted(code, oranges, blues):
    dealt = [f"deal orange {it}" for it in ("ghoul", "alchemist", "ghoul", "darkened")]
    play = house_match().until(1).after(dealt)
    with use_language(language_for(code)):
        orange, blue = (narrate(play, Viewer.of(BySeat("", ""), it, [it]), 1) for it in SEATS)
    assert (orange[0].text, blue[1].text) == (oranges, blues)


def test_like_discards_are_counted():
    crowd = {"spires": "masqued masqued ghoul ghoul ghoul"}
    discards = ["discard orange ghoul spires"] * 3
    lines = told(lambda events: after_the_seizures(orange=crowd, events=events), *discards)
    assert lines[-1] == "You discarded three Ghouls from The Spires."


@pytest.mark.parametrize(
    ("space", "seat", "line"),
    [
        ("a1", "orange", "You shifted your Marker on a1"),
        ("c1", "orange", "You shifted Blue’s Marker on c1"),
        ("a1", "blue", "Orange shifted their own Marker on a1"),
        ("c1", "blue", "Orange shifted your Marker on c1"),
        ("c1", None, "Orange shifted Blue’s Marker on c1"),
    ],
)
def test_a_shift_says_whose_marker_moved(space, seat, line):
    cards = house_with({"do": "shift", "whose": "either", "where": "anywhere"})
    table = {"cards": cards, "orange": {"spires": "a1"}, "blue": {"spires": "c1"}}
    lines = told(
        lambda events: using("porcelain-mask", events=events, **table),
        "play masqued boneyard",
        f"shift spires {space} b2",
        viewer=Viewer.of(BySeat("", ""), seat),
    )
    assert lines[-1] == f"{line} to b2 in The Spires."


def test_a_move_of_less_than_a_second_has_no_stamp():
    lines = with_timings(narrate(house_match().until(7), ORANGE, 5), {5: 999, 6: 1000})
    assert [line.took for line in lines] == ["", "1 s"]


def test_every_step_has_a_line_and_the_nights_are_numbered_from_anywhere():
    viewer = Viewer.of(BySeat("", ""), sees=SEATS)
    for seed in range(5):
        play = random_match(random_setup(seed), seed)
        each = [narrate(play, viewer, at) for at in range(len(play.steps))]
        assert all(lines[0].step == at for at, lines in enumerate(each))
        own = [line for at, lines in enumerate(each) for line in lines if line.step == at]
        texts = [line.text for line in own if line.kind == "night"]
        nights = [text.split(":")[0] for text in texts if "Night" in text[:14]]
        assert nights == [f"Week {w}, Night {n}" for w in (1, 2) for n in (1, 2, 3, 4)]
