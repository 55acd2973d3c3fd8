import pytest

from app.engine import SEATS
from app.services import moves, offers
from app.services.admin import arithmetic, audit
from app.services.admin.inspection import inspect
from app.services.admin.position import Change, position
from app.services.refusal import Refusal
from app.services.table import Viewer
from tests.support.admin import ADDRESS, Played, sql
from tests.support.cardsets import random_match, random_setup
from tests.support.table import NAMES, first_moment, house_match

EVERYTHING = Viewer.of(NAMES, sees=SEATS)


@pytest.mark.anyio
async def test_it_says_what_a_match_waits_for_and_why(core):
    played = await Played.create(core, name="Ochre", rival="Navy", join=False)
    waiting = (await inspect(core, played.id, ADDRESS)).standing
    assert waiting.headline == "Waiting for somebody to take blue’s seat, with Ochre’s invite."

    played = await (await Played.create(core, name="Ochre", rival="Navy")).move()
    core.presence.arrive(played.id, "orange")
    await offers.ask_takeback(core, played.id, played.callers["orange"], played.match.seq)
    with pytest.raises(Refusal):
        await moves.move(core, played.id, played.callers["blue"], played.match.seq, ["pass"])
    standing = (await inspect(core, played.id, ADDRESS)).standing
    assert standing.headline == "Waiting for Navy (blue) to choose a Spoil."
    assert standing.since == played.match.entries[-1].at
    assert [seat.connected for seat in standing.seats] == [True, False]
    assert standing.clues == (
        "Ochre (orange) has asked for a takeback, and Navy (blue) has not answered.",
        "Navy (blue) has had 1 move refused since then.",
    )


@pytest.mark.anyio
async def test_a_late_computer_is_pointed_out(core):
    played = await (await Played.create(core, "bot")).move()
    assert (await inspect(core, played.id, ADDRESS)).standing.clues == ()
    await sql(core, "UPDATE matches SET updated_at = updated_at - 3600000")
    standing = (await inspect(core, played.id, ADDRESS)).standing
    assert [seat.seat for seat in standing.seats] == ["orange"]
    assert standing.clues[0].startswith("The computer should have moved by now")


@pytest.mark.anyio
async def test_each_step_keeps_its_entry_through_a_takeback(core):
    played = await (await Played.create(core, "hotseat")).move(2)
    await offers.ask_takeback(core, played.id, played.callers["blue"], played.match.seq)
    await played.move()
    seen = await inspect(core, played.id, ADDRESS, "everything")
    assert [it.standing for it in seen.log] == ["", "", "", "taken back", "", ""]
    in_force = {n: step for it in seen.log for n, step in zip(it.numbers, it.steps, strict=False)}
    assert in_force == dict(enumerate(played.match.play.steps, 1))
    assert seen.logged.entry.seq == 6


@pytest.mark.anyio
async def test_only_a_look_at_a_running_matchs_secrets_is_audited_and_only_once(core):
    async def looks():
        return sorted(line.detail for line in (await audit.lines(core, played.id)).items)

    played = await Played.create(core)
    assert (await inspect(core, played.id, ADDRESS)).eyes == "spectator"
    assert await looks() == []
    for at in range(3):
        await inspect(core, played.id, ADDRESS, "blue", at)
    assert await looks() == ["the match, as blue sees it"]
    await moves.resign(core, played.id, played.callers["blue"])
    assert (await inspect(core, played.id, ADDRESS)).eyes == "everything"
    assert await looks() == ["the match, as blue sees it"]


def test_a_position_lists_its_changes_and_its_options():
    began, steps = first_moment("special")
    before = began.after(steps)
    seat, at = before.to_act, len(before.steps)
    whole = before.after(["recruit masqued"])
    left = int(position(whole, at, EVERYTHING).facts["Supply, Masqued"])
    changes = position(whole, at + 1, EVERYTHING).changes
    assert Change("Supply, Masqued", str(left), str(left - 1)) in changes
    assert {it.what for it in changes} == {
        "Supply, Masqued",
        f"{seat.capitalize()}’s Cohort",
        f"{seat.capitalize()}’s Influence",
    }
    options = position(whole, at, EVERYTHING).options
    assert tuple(it.step for it in options) == before.state.decision.options
    assert [it.step for it in options if it.taken] == ["recruit masqued"]

    watched = position(whole, at, Viewer.of(NAMES))
    assert watched.withheld
    assert set(options) - set(watched.options) == {o for o in options if "deploy" in o.step}


def test_chance_shows_its_odds_but_not_what_is_left_to_deal():
    assert [it.odds for it in position(house_match(), 1, EVERYTHING).options] == ["2 in 8"] * 4
    for at in range(1, 7):
        watched = position(house_match(), at, Viewer.of(NAMES))
        assert (watched.options, watched.withheld) == ((), True)
        assert len(watched.step.split()) == 2


@pytest.mark.parametrize("seed", range(5))
def test_the_working_adds_up(seed):
    play = random_match(random_setup(seed), seed)
    seizures = arithmetic.seizures(play, EVERYTHING)
    assert [it.week for it in seizures] == [1] * 4 + [2] * 4
    for strength in (it for seizure in seizures for it in seizure.strengths):
        terms = [term.split()[-1].rpartition("×") for term in strength.working]
        assert sum(int(count or 1) * int(worth) for count, _, worth in terms) == strength.value
    *parts, totals = (score := arithmetic.score(play.state, EVERYTHING)).values()
    for seat, total in enumerate(totals):
        assert sum(part[seat].value for part in parts) == total.value
        markers = score["Markers"][seat]
        assert sum(int(line.split()[-1]) for line in markers.working) == markers.value
