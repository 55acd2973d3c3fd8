import asyncio
import time

import pytest

from hemloch.model.leagues.league import LONGEST_BREAK
from hemloch.model.moderation import Sanction
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime.ids import new_secret
from hemloch.services.admin import sanctions
from hemloch.services.hosting import maintenance
from hemloch.services.leagues import calls, guests, membership, organiser, rounds
from hemloch.services.matches import clocks
from hemloch.services.players import accounts, blocking, deletion, devices
from hemloch.storage import leagues, schema
from tests.support.admin import ADDRESS
from tests.support.matches import advance_uptime, new_browser
from tests.support.players import PASSWORD
from tests.support.rated_play import SeatedLeague, named_players, on_postgres

pytestmark = pytest.mark.anyio


async def why(refused):
    with pytest.raises(Refusal) as caught:
        await refused
    return caught.value.why


def device(browser):
    return devices.NewDevice("client", browser, "Firefox", new_secret())


async def guest_of(club, name, browser=None):
    browser = browser or new_browser()
    asked = club.runtime, club.id, device(browser), club.invite, name
    session = (await membership.join_as_new_guest(*asked))[1]
    guest = await devices.recognise(club.runtime, browser, session)
    club.by_id[guest.player.id] = guest
    return guest


async def sign_in(runtime, browser, name):
    welcome = await accounts.sign_in(runtime, name, PASSWORD, device(browser))
    return await devices.recognise(runtime, browser, welcome.session)


async def end_round(club):
    for it in (await club.now()).undecided:
        await organiser.award(club.runtime, club.id, club.organiser, it.round, it.orange, "orange")
    return await club.now()


async def begin_next(club, runtime=None, **asked):
    return await organiser.begin_next(runtime or club.runtime, club.id, club.organiser, **asked)


def pass_time(monkeypatch, milliseconds):
    real = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: real() + milliseconds * 10**6)


def seated(league):
    return {league.member(it).name for one in league.undecided for it in (one.orange, one.blue)}


async def test_a_paced_league_waits_between_rounds_but_not_after_the_last(runtime):
    club = await SeatedLeague.gather(runtime, paced=True)
    assert await why(begin_next(club)) == "round-running"
    for number in (2, 3):
        resting = await end_round(club)
        assert (resting.round, resting.announced_start) == (number - 1, None)
        assert (await begin_next(club, round_=number - 1)).break_since == resting.break_since
        assert await why(begin_next(club, round_=number + 1)) == "stale/round"
        assert (await begin_next(club, round_=number)).round == number
    assert (await end_round(club)).status == "finished"
    assert await why(begin_next(club)) == "league-over"


@on_postgres
async def test_two_taps_and_a_crash_begin_one_round(runtime, other, monkeypatch):
    club = await SeatedLeague.gather(runtime, paced=True)
    await end_round(club)

    def die(*_):
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(leagues, "add_round", die)
        taps = (begin_next(club, it, round_=2) for it in (runtime, other))
        await asyncio.gather(*taps, return_exceptions=True)
    await asyncio.gather(*map(rounds.advance_due, (runtime, other)))
    league = await runtime.db.read(leagues.load, club.id)
    assert (league.round, len(league.pairings), league.break_until) == (2, 4, None)


@pytest.mark.parametrize("minutes", [5, None])
async def test_a_break_ends_by_itself(lite, monkeypatch, minutes):
    club = await SeatedLeague.gather(lite, paced=True)
    await end_round(club)
    if minutes:
        assert (await begin_next(club, minutes=minutes)).announced_start
    pass_time(monkeypatch, (minutes * 60_000 if minutes else LONGEST_BREAK) - 60_000)
    assert (await club.now()).round == 1
    pass_time(monkeypatch, 60_000)
    await rounds.advance_due(lite)
    assert (await lite.db.read(leagues.load, club.id)).round == 2


async def test_a_league_whose_organiser_is_suspended_takes_no_more_breaks(lite):
    club = await SeatedLeague.gather(lite, paced=True)
    await end_round(club)
    await sanctions.impose(lite, club.organiser.player, Sanction.SUSPEND, "Rude", ADDRESS)
    assert (await club.play_out()).status == "finished"


async def test_a_latecomer_plays_at_once_and_a_sitter_misses_one_round(runtime):
    club = await SeatedLeague.gather(runtime, 7, "swiss", paced=True)
    await guest_of(club, "Late")
    for out in (True, False, True):
        await membership.sit_out(runtime, club.id, club.players[1], 2, out)
    await end_round(club)
    playing = seated(await begin_next(club))
    assert (len(playing), "Late" in playing, "B" in playing) == (6, True, False)
    assert await why(membership.sit_out(runtime, club.id, club.players[2], 2)) == "stale/round"
    await end_round(club)
    assert "B" in seated(await begin_next(club))
    assert await why(guest_of(club, "Later")) == "league-begun/last-round"
    assert (
        await why(membership.sit_out(runtime, club.id, club.organiser)) == "league-begun/no-round"
    )


async def test_nobody_ends_a_swiss_by_sitting_out(lite):
    club = await SeatedLeague.gather(lite, 3, "swiss")
    rested = (await club.now()).pairings[-1].orange
    await membership.sit_out(lite, club.id, club.by_id[rested])
    league = await end_round(club)
    (missed,) = (it for it in league.pairings if it.round == 2 and it.seat_of(rested))
    assert (missed.decided, missed.winner == missed.seat_of(rested)) == ("forfeit", False)


@pytest.mark.parametrize("format_", ["swiss", "round-robin"])
async def test_a_no_show_is_not_paired_until_back(lite, format_):
    club = await SeatedLeague.gather(lite, 3, format_, start=False, paced=True)
    guest = await guest_of(club, "Gil")
    league = await organiser.start(lite, club.id, club.organiser)
    other = next(it for it in league.undecided if not it.seat_of(guest.player.id))
    await club.resign(other)
    await advance_uptime(lite, 601)
    await clocks.end_overdue(lite)
    assert (await club.now()).member(guest.player.id).withdrawn == "absent"
    assert (await calls.call_for(lite, guest)).missed
    await membership.join(lite, club.id, guest, "")
    assert not (await calls.call_for(lite, guest)).missed
    still = next(it.name for it in (await club.now()).members if it.withdrawn)
    league = await begin_next(club)
    assert still not in seated(league)
    assert league.is_ready(league.member(guest.player.id))


async def test_every_refusal_to_join_has_its_cause_and_leaves_no_guest(lite):
    club = await SeatedLeague.gather(lite, start=False)
    (rude,) = await named_players(lite, "Rude")
    await blocking.block(lite, club.organiser, "Rude")
    await guest_of(club, "Gil")
    assert await why(membership.join(lite, club.id, rude, club.invite)) == "blocked/league"
    for name, cause in (("GİL", "name-taken/league"), (" ", "empty"), ("A (guest)", "bad-name")):
        assert (await why(guest_of(club, name))).startswith(cause)
    await organiser.start(lite, club.id, club.organiser)
    assert await why(guest_of(club, "Late")) == "league-begun/format"
    stored = await lite.db.read(lambda it: it.execute(schema.players.select()).all())
    assert sum(not it.name for it in stored) == 1


async def test_a_rated_league_takes_no_guest(lite):
    club = await SeatedLeague.gather(lite, start=False, rated=True)
    assert await why(guest_of(club, "Gil")) == "no-name/league"


async def test_a_guest_never_shows_under_a_players_name(runtime):
    club, browser = await SeatedLeague.gather(runtime, 2, start=False), new_browser()
    await guest_of(club, "\N{CYRILLIC CAPITAL LETTER A}")
    assert await guest_of(club, "Gil", browser) == await guest_of(club, "Gil", browser)
    await named_players(runtime, "gil")
    league = await organiser.start(runtime, club.id, club.organiser)
    assert seated(league) == {"A", "B", "\N{CYRILLIC CAPITAL LETTER A} (guest)", "Gil (guest)"}
    for it in league.undecided:
        match = await runtime.matches.fetch(it.match_id)
        assert {match.names[seat] for seat in match.named_players} <= {"A", "B"}


async def test_a_guest_keeps_their_place_with_a_name_or_after_signing_in(runtime):
    club = await SeatedLeague.gather(runtime, 2, start=False)
    gil, hal = await guest_of(club, "Gil"), await guest_of(club, "Hal")
    await organiser.start(runtime, club.id, club.organiser)
    before = await end_round(club)
    await accounts.register(runtime, "Gilda", PASSWORD, device(gil))
    await accounts.register(runtime, "Harold", PASSWORD, device(new_browser()))
    harold = await sign_in(runtime, hal, "Harold")
    league = await club.now()
    assert seated(league) == {"A", "B", "Gilda", "Harold"}
    assert not any(it.is_guest for it in league.members)
    assert repr(league.pairings) == repr(before.pairings).replace(hal.player.id, harold.player.id)
    assert (await runtime.matches.fetch(league.match_of(harold.player.id))).seat_held_by(harold)


@pytest.mark.parametrize("started", [False, True])
async def test_a_guest_who_signs_in_as_a_member_has_one_place(lite, started):
    club = await SeatedLeague.gather(lite, 2, start=False)
    gil, hal = await guest_of(club, "Gil"), await guest_of(club, "Hal")
    await accounts.register(lite, "Gilda", PASSWORD, device(gil))
    if started:
        await organiser.start(lite, club.id, club.organiser)
    gilda = await sign_in(lite, hal, "Gilda")
    league = await club.now()
    assert [it.name for it in league.members if not it.is_out] == ["A", "B", "Gilda"]
    assert not league.match_of(hal.player.id)
    if started:
        assert league.member(hal.player.id).name == "Hal"
        await deletion.delete(lite, gilda, PASSWORD)
        assert (await club.now()).member(hal.player.id).name == "(deleted)"


async def test_a_restore_keeps_the_break_and_follows_what_became_of_guests(lite, runtime, tmp_path):
    club = await SeatedLeague.gather(lite, 3, "swiss", start=False, paced=True)
    gil, hal, ivy = [await guest_of(club, it) for it in ("Gil", "Hal", "Ivy")]
    await organiser.start(lite, club.id, club.organiser)
    await membership.sit_out(lite, club.id, ivy)
    resting = await end_round(club)
    maintenance.backup(lite.settings, old := tmp_path / "old.db", False, lambda count: None)
    await deletion.delete(lite, gil, "")
    await accounts.register(lite, "Harold", PASSWORD, device(new_browser()))
    await sign_in(lite, hal, "Harold")
    expected = await club.now()
    await lite.db.write(lambda it: it.execute(schema.leagues.delete()))

    for club.runtime in (runtime, lite):
        await asyncio.to_thread(maintenance.restore, club.runtime.settings, old, lambda count: None)
        league = await club.now()
        same = resting if club.runtime is runtime else expected
        assert (league.members, league.pairings) == (same.members, same.pairings)
        assert (league.paced, league.break_since) == (True, resting.break_since)
    stored = await lite.db.read(lambda it: it.execute(schema.league_members.select()).all())
    assert "'gil'" not in repr(stored).lower()


async def miss_round(club):
    await advance_uptime(club.runtime, 601)
    await clocks.end_overdue(club.runtime)
    return await club.now()


async def test_an_evening_goes_on_to_its_final_after_rounds_that_nobody_came_to(lite):
    club = await SeatedLeague.gather(lite, 4, "swiss", paced=True, final=2)
    for number, back in ((1, club.players), (2, club.players[:2])):
        league = await miss_round(club)
        assert (league.status, league.round, bool(league.break_since)) == ("playing", number, True)
        for it in back:
            await membership.join(lite, club.id, it, "")
        assert len(seated(await begin_next(club))) == len(back)
    (final,) = (it for it in (await miss_round(club)).pairings if it.round == 3)
    league = await organiser.award(lite, club.id, club.organiser, 3, final.orange, "draw")
    assert seated(league) == {"A", "B"}
    await miss_round(club)
    assert (await begin_next(club)).status == "finished"


async def test_missed_ties_wait_to_be_awarded(lite):
    club = await SeatedLeague.gather(lite, 4, "knockout", paced=True)
    for it in (await miss_round(club)).pairings:
        league = await organiser.award(lite, club.id, club.organiser, 1, it.orange, "orange")
        assert (league.status, league.round) == ("playing", 1)
    assert seated(await begin_next(club)) == {"A", "B"}


@pytest.mark.parametrize("format_", ["swiss", "round-robin", "knockout"])
async def test_a_forgotten_league_ends_with_its_break(lite, monkeypatch, format_):
    club = await SeatedLeague.gather(lite, 4, format_, paced=True)
    assert (await miss_round(club)).status == "playing"
    pass_time(monkeypatch, 2 * LONGEST_BREAK)
    assert (await club.now()).status == "finished"


@pytest.mark.parametrize(
    ("minutes", "off"), [(5, 600_000), (5, 2 * LONGEST_BREAK), (0, 2 * LONGEST_BREAK)]
)
async def test_a_break_that_ran_out_in_an_outage_is_open_again(lite, monkeypatch, minutes, off):
    club = await SeatedLeague.gather(lite, paced=True)
    await end_round(club)
    if minutes:
        await begin_next(club, minutes=minutes)
    pass_time(monkeypatch, off)
    league = await club.now()
    assert (league.round, league.announced_start) == (1, None)
    assert (await begin_next(club)).round == 2


async def test_a_link_moves_a_guests_place_and_running_match_once_and_nothing_else(lite, tmp_path):
    club = await SeatedLeague.gather(lite, 2, start=False)
    gil, hal = await guest_of(club, "Gil"), await guest_of(club, "Hal")
    played = (await organiser.start(lite, club.id, club.organiser)).match_of(gil.player.id)
    league = await end_round(club)
    maintenance.backup(lite.settings, old := tmp_path / "old.db", False, lambda count: None)
    secret = guests.secret_for_place(league, club.organiser, gil.player.id)

    async def take(browser):
        _, session = await guests.take_place_as_new_guest(lite, club.id, device(browser), secret)
        return await devices.recognise(lite, browser, session)

    assert await why(guests.take_place(lite, club.id, hal, secret)) == "signed-in/league"
    assert await why(guests.take_place(lite, club.id, club.organiser, secret)) == "signed-in"
    back = await take(browser := new_browser())
    assert await take(browser) == back
    for restored in (False, True):
        if restored:
            for table in (schema.leagues, schema.matches):
                await lite.db.write(lambda it, table=table: it.execute(table.delete()))
            await asyncio.to_thread(maintenance.restore, lite.settings, old, lambda count: None)
            lite.matches.evict(league.match_of(gil.player.id))
        assert await why(take(new_browser())) == "wrong-link/place"
        moved = await club.now()
        assert repr(moved.pairings) == repr(league.pairings).replace(gil.player.id, back.player.id)
        for id_, holder, other in (
            (played, gil, back),
            (moved.match_of(back.player.id), back, gil),
        ):
            match = await lite.matches.fetch(id_)
            assert match.seat_held_by(holder) and not match.seat_held_by(other)
