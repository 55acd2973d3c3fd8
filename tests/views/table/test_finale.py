"""The Seizures as a finale, and the Week's summary."""

import pytest

from hemloch.engine import SEATS, BySeat, Playthrough, result
from hemloch.engine.influence import influence
from hemloch.engine.seats import NOBODY
from hemloch.engine.state import Task
from hemloch.views.table.finale import CountedPile, seizures
from hemloch.views.table.table import Draft, TableBuilder, table_view
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import random_match, random_setup
from tests.support.positions import SECOND_WEEK, WEEK, position
from tests.support.table import NAMES, decisions, house_match, table_html

ORANGE = {"courtyards": "courtesan courtesan ghoul", "boneyard": "leader", "spires": "ghoul"}
BLUE = {"courtyards": "leader", "boneyard": "ghoul", "alleys": "darkened", "spires": "ghoul"}


def own(seat):
    return Viewer.of(NAMES, seat, [seat])


def last_action(**table):
    """Orange has the Week's last Special Action."""
    return Playthrough(position(Task("special", 0), Task("dawn", NOBODY), **table))


def seized(play):
    """Played on by first options until the Week is over."""
    while play.to_act in SEATS:
        play = play.after(play.state.decision.options[:1])
    return play.after_chance(lambda _count: 0)


def scores(state, sees):
    return BySeat(*(influence(state, at, it in sees).total for at, it in enumerate(SEATS)))


def test_the_summary_counts_leaders_markers_and_a_tie_for_both():
    play = seized(last_action(nights=WEEK, orange=ORANGE, blue=BLUE).after(["pass"]))
    counted = seizures(play, own("blue"))
    assert [[(it.strength, it.markers) for it in each.sides] for each in counted] == [
        [(5, 1), (3, 1)],
        [(3, 2), (2, 0)],
        [(0, 0), (2, 1)],
        [(1, 1), (1, 1)],
    ]
    assert (play.state.placed(0), play.state.placed(1)) == (4, 3)
    assert [it.winner for it in counted] == ["orange", "orange", "blue", ""]
    assert counted[0].sides[0].piles == (CountedPile("courtesan", 2, 4), CountedPile("ghoul", 1, 1))
    page = table_html(play, own("blue"))
    assert "Orange seized The Courtyards, 5 to 3. Orange: 1 Marker. You: 1 Marker." in page
    assert "A tie at 1 in The Spires. Orange: 1 Marker. You: 1 Marker." in page
    assert "Orange</span> <b>+4</b>" in page
    assert "You</span> <b>+3</b>" in page


@pytest.mark.parametrize("seed", range(6))
def test_the_scores_run_from_those_before_the_markers_to_those_after(seed):
    match = random_match(random_setup(seed), seed) if seed else house_match()
    checked = 0
    for play in [began for began, steps in decisions(match) if not steps]:
        viewer = own(play.to_act)
        for step in table_view(play, viewer).animation:
            first = play.events[step.line.step][0].step
            if step.finale and step.line.kind == "step" and first.verb == "mark":
                was = play.until(step.line.step).state
                if first.space in step.line.text and step.flights[0].end.at.endswith(first.space):
                    assert step.finale.before == scores(was, viewer.sees)
                    checked += 1
        finale = [it for it in table_view(play, viewer).animation if it.finale]
        if finale:
            end = play.until(finale[-1].line.step + 1) if play.state.spoils else play
            assert finale[-1].finale.after == scores(end.state, viewer.sees)
            assert finale[0].scene == finale[0].finale.seizure
    assert checked


def test_a_shortcut_shows_every_seizure_that_it_passes():
    sides = dict.fromkeys(("courtyards", "boneyard", "alleys", "spires"), "masqued")
    play = last_action(nights=WEEK, orange=sides)
    [group] = table_view(play, own("orange"), Draft(("pass",))).move.shortcuts
    draft = Draft.from_form(["pass", ",".join(group.steps)])
    steps = table_view(play, own("orange"), draft).animation
    assert [it.scene.number for it in steps if it.scene] == [1, 2, 3, 4]
    assert [it.finale.after.orange for it in steps if it.flights] == [1, 2, 3, 4]


def test_the_rivals_agenda_is_counted_last():
    table = {"orange": {"boneyard": "ghoul", "agenda": "sexton"}}
    play = seized(last_action(nights=WEEK + SECOND_WEEK, **table).after(["pass"]))
    viewer = Viewer.of(NAMES, "blue", SEATS)
    last = TableBuilder(play, viewer, result(play.state)).view().animation[-1].finale
    final = result(play.state).influence
    assert final.orange.agenda == 5
    assert last.after == BySeat(final.orange.total, final.blue.total)
    assert last.before == BySeat(final.orange.total - 5, final.blue.total)
    assert last.caption == "The Agendas are revealed: Orange +5."
