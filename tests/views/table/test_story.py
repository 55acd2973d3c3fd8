"""The lines that the story strip chooses, and their order."""

from itertools import pairwise

import pytest

from hemloch.engine import Playthrough, rival_of
from hemloch.engine.seats import NOBODY
from hemloch.engine.state import Task
from hemloch.views.table.story import LETTERS, story
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import use_language
from hemloch.wording.narration import Line, passages
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import random_match, random_setup
from tests.support.positions import WEEK, house_with, position, using
from tests.support.table import NAMES, decisions, house_match

BLUE = Viewer.of(NAMES, "blue", ["blue"])
CHALICE = ("spoil bitter-chalice", "play alchemist spires")


def told(play, viewer=BLUE, start=0, takeback=None):
    lines = story(play.state.setup, viewer, passages(play, viewer, start), takeback)
    return [line.text for line in lines]


def turn_with(spoil, *later, **table):
    tasks = Task("spoil", 0), *later, Task("special", 1)
    return Playthrough(position(*tasks, spoils=[spoil, "wax-seal"], **table))


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (
            "en",
            "Orange used Bitter Chalice, played an Alchemist in The Spires "
            "and discarded your Ghoul there.",
        ),
        (
            "de",
            "Orange hat den Bitteren Kelch genutzt, in den Türmen einen Alchemisten gespielt "
            "und dort deinen Ghul abgeworfen.",
        ),
        (
            "es",
            "Orange usó el Cáliz amargo, jugó un alquimista en Las Agujas y descartó tu gul allí.",
        ),
    ],
)
def test_a_turn_is_one_sentence(code, line):
    play = turn_with("bitter-chalice", blue={"spires": "ghoul"}).after(CHALICE)
    with use_language(language_for(code)):
        assert told(play) == [line]


def test_what_did_not_happen_is_left_out():
    play = turn_with("bitter-chalice").after(CHALICE)
    assert passages(play, BLUE)[-1][0].text == "Bitter Chalice: no rival Minion to discard."
    assert told(play) == ["Orange used Bitter Chalice and played an Alchemist in The Spires."]


def test_the_newest_turn_comes_first():
    play = turn_with("bitter-chalice", Task("special", 0)).after([*CHALICE, "recruit ghoul"])
    assert told(play) == [
        "Orange recruited a Ghoul.",
        "Orange used Bitter Chalice and played an Alchemist in The Spires.",
    ]


def test_a_servitor_is_told_as_what_arrived():
    play = Playthrough(using("wax-seal", supply={"darkened": 0})).after(["play darkened alleys"])
    assert told(play)[0].startswith("Orange played a Servitor in The Alley Mazes")


def test_a_long_turn_is_told_whole_but_for_its_spoil():
    effects = [{"do": "recruit", "minion": it} for it in ("ghoul", "alchemist", "courtesan")]
    cards = house_with(*effects, {"do": "support"})
    play = turn_with("porcelain-mask", cards=cards)
    assert told(play.after(["spoil porcelain-mask", "play masqued alleys"])) == [
        "Orange played a Masqued in The Alley Mazes, recruited a Ghoul, recruited an Alchemist, "
        "recruited a Courtesan and gained a Supporting Marker."
    ]


def test_steps_by_hand_are_counted():
    play = Playthrough(using("porcelain-mask", cards=house_with({"do": "by-hand", "text": "Do"})))
    steps = ["play masqued alleys", "hand ghoul supply orange", "hand potion supply blue", "done"]
    assert told(play.after(steps)) == [
        "Orange played a Masqued in The Alley Mazes and made 2 changes by hand."
    ]


def test_a_seizure_follows_the_rivals_turn():
    table = {"orange": {"courtyards": "courtesan"}, "blue": {"boneyard": "ghoul masqued"}}
    play = Playthrough(position(Task("special", 0), Task("dawn", NOBODY), nights=WEEK, **table))
    assert told(play.after(["pass", "mark courtyards b2"])) == [
        "Orange placed a Marker in The Courtyards.",
        "Orange passed.",
        "You seized The Boneyard, 4 to 0.",
        "Orange seized The Courtyards, 2 to 0.",
    ]


def test_a_takeback_comes_before_all_else():
    play = turn_with("bitter-chalice").after(CHALICE)
    lines = told(play, takeback=Line(2, "aside", "blue", "You took back a move."))
    assert lines == ["You took back a move.", *told(play)]


def test_blue_is_told_its_deal_after_the_rivals_first_turn_and_nobody_else_is():
    play = next(began for began, _ in decisions(house_match()) if began.to_act == "blue")
    assert told(play)[0].startswith("Orange used ")
    assert told(play)[1:3] == [
        "You drew an Alchemist, two Courtesans and a Darkened.",
        "You drew the Agenda The Courtier.",
    ]
    for viewer in (Viewer.of(NAMES), Viewer.of(NAMES, "blue", shared=True)):
        assert not any("drew" in line for line in told(play, viewer))


@pytest.mark.parametrize("seed", range(4))
def test_every_move_is_told_first_and_only_it_may_overflow(seed, language):
    match = random_match(random_setup(seed, by_hand=seed == 3), seed)
    starts = [began for began, steps in decisions(match) if not steps]
    for before, play in pairwise(starts[2:]):
        lines = told(play, Viewer.of(NAMES, rival_of(before.to_act)), len(before.steps))
        if play.steps[len(before.steps)] != "done":
            assert lines[0].startswith(NAMES[before.to_act])
        assert len(lines) < 2 or len("".join(lines)) <= LETTERS
