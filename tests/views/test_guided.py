import random

import pytest

from hemloch.engine import BadStep
from hemloch.engine.lookahead import whole_moves
from hemloch.formats.shipped import NEWEST_SET
from hemloch.views.guided import SKIP, _position, lesson
from hemloch.views.table.table import Draft
from hemloch.wording.guided import SCRIPT, chapters


def lessons(choose):
    """Every page on the way to the end. `choose(lesson, options)` gives the next step."""
    taken, steps = (), ()
    while True:
        shown = lesson(taken, Draft(steps))
        yield shown
        if shown.stage == "done":
            return
        if shown.stage == "pause":
            taken += (SKIP,)
        elif shown.view.move.complete:
            taken, steps = taken + steps, ()
        else:
            options = _position(NEWEST_SET, taken)[0].after(steps).state.decision.options
            steps += (choose(shown, options),)


def test_the_advice_leads_to_the_end_and_tells_the_truth():
    pages = list(lessons(lambda shown, options: shown.advised))
    assert sorted({page.chapter for page in pages}) == list(range(len(chapters()) + 1))
    said = {page.advice: page for page in pages}
    assert len(said) == len(pages)
    assert (pages[0].learnt, pages[-1].learnt) == ((False,) * 4, (True,) * 4)
    lead = next(page for advice, page in said.items() if "5 to 1" in advice)
    state = _position(NEWEST_SET, lead.taken)[0].after(lead.view.move.steps).state
    assert state.side(0, 3) == ("alchemist", "alchemist", "courtesan")
    assert state.side(1, 3) == ("ghoul",)
    steps = _position(NEWEST_SET, pages[-1].taken)[0].steps
    assert "play leader alleys" in steps
    assert [step for step in steps if step.startswith("mark spires")] == [
        f"mark spires {space}" for space in ("b2", "a2", "c2")
    ]


def scores(shown):
    """The learner's and the rival's, and then the two projected scores if the table shows them."""
    near, far = shown.view.board.near_score, shown.view.board.far_score
    projected = [] if near.projected is None else [(near.projected, far.projected)]
    return [(near.total, far.total), *projected]


def test_whoever_follows_the_advice_is_ahead_from_their_first_move_on():
    pages = list(lessons(lambda shown, options: shown.advised))
    assert all(own > rival for page in pages[2:] for own, rival in scores(page))
    assert len(scores(pages[-2])) == 2


def test_the_learner_ends_ahead_wherever_they_place_the_seizures_markers():
    """The advice names every other pick, but "beside your first" fits two spaces."""
    script = tuple(SCRIPT)
    skipped = script[: script.index(SKIP) + 1]
    moves = list(whole_moves(_position(NEWEST_SET, skipped)[0].state))
    assert script[len(skipped) :] in moves
    for move in moves:
        unconfirmed, end = lesson(skipped, Draft(move)), lesson(skipped + move, Draft())
        assert end.stage == "done"
        assert all(own > rival for own, rival in scores(unconfirmed) + scores(end))


@pytest.mark.parametrize("seed", range(20))
def test_a_learner_who_ignores_the_advice_reaches_the_end_too(seed):
    chance = random.Random(seed)
    pages = list(lessons(lambda shown, options: chance.choice(options)))
    assert all(page.advice for page in pages)
    assert [page.seq for page in pages] == sorted(page.seq for page in pages)
    assert [page.stage for page in pages].count("pause") == 1
    said = " ".join(page.advice for page in pages)
    assert "Scheme" in said
    assert "Seizure" in said
    assert pages[-1].learnt[1] == ("You set off no Scheme" not in said)
    assert pages[-1].learnt[3] == ("This is a Seizure" in said)


@pytest.mark.parametrize("taken", [[SKIP], ["spoil grave-bell"], ["night spires 1"]])
def test_a_step_that_was_never_offered_is_refused(taken):
    with pytest.raises(BadStep):
        lesson(taken, Draft())


def test_an_address_from_when_it_used_the_first_cards_still_opens():
    taken = ["spoil shuttered-lantern", "play darkened courtyards", "recruit masqued"]
    with pytest.raises(BadStep):
        _position(NEWEST_SET, tuple(taken))
    assert lesson(taken, Draft()).taken == tuple(taken)
