import asyncio

import pytest

from hemloch.model.leagues.standings import standings, winners
from hemloch.model.refusal import Unavailable
from hemloch.runtime import limits
from hemloch.services.hosting import maintenance
from hemloch.services.leagues import membership, organiser, rounds
from hemloch.services.matches import clocks, club_notices
from hemloch.storage import leagues
from tests.services.leagues.test_leagues import rows, why
from tests.support.matches import advance_uptime
from tests.support.rated_play import SeatedLeague, on_postgres

pytestmark = pytest.mark.anyio


async def award(club, pairing, winner):
    asked = pairing.round, pairing.orange, winner, None, pairing.match_id
    return await organiser.award(club.runtime, club.id, club.organiser, *asked)


async def begin_next(club):
    return await organiser.begin_next(club.runtime, club.id, club.organiser)


def playing(league):
    pairs = ((it.orange, it.blue) for it in league.undecided)
    return ["".join(league.member(it).name for it in pair) for pair in pairs]


@on_postgres
async def test_a_replay_is_made_once_by_two_servers_even_after_a_crash(runtime, other, monkeypatch):
    def die(*_):
        raise Unavailable

    club = await SeatedLeague.gather(runtime, format_="knockout")
    first, _ = (await club.now()).undecided
    with monkeypatch.context() as patch:
        patch.setattr(leagues, "add_round", die)
        assert playing(await award(club, first, "draw")) == ["BC"]
    await asyncio.gather(*map(rounds.advance_due, (runtime, other)))
    assert await rows(runtime, "SELECT count(*) FROM matches") == [(3,)]
    league = await club.now()
    assert playing(league) == ["BC", "DA"]
    match = await runtime.matches.fetch(league.undecided[1].match_id)
    assert (match.orange, match.play.first_player) == ("D", "orange")


async def test_a_result_stands_once_a_pairing_has_been_made_from_it(lite):
    club = await SeatedLeague.gather(lite, format_="knockout")
    first, second = (await club.now()).undecided
    await club.resign(first)
    for _ in range(2):
        league = await award(club, first, "draw")
        assert playing(league) == ["BC", "DA"]
    unnamed = club.id, club.organiser, first.round, first.orange, "draw"
    assert playing(await organiser.award(lite, *unnamed)) == ["BC", "DA"]
    assert await why(award(club, first, "blue")) == "played-on/replay"
    await award(club, league.undecided[1], "orange")
    league = await award(club, second, "blue")
    assert playing(league) == ["CD"]
    assert await why(award(club, second, "orange")) == "played-on"

    (final,) = league.undecided
    await club.resign(final)
    assert (await club.now()).status == "finished"
    assert await why(award(club, final, "draw")) == "league-over/draw"
    league = await award(club, final, "blue")
    assert [it.name for it in winners(league, standings(league))] == ["D"]


async def test_a_deleted_match_is_played_again_when_the_limit_has_room(lite, monkeypatch):
    club = await SeatedLeague.gather(lite, 3, "knockout")
    (first,) = (await club.now()).undecided
    with monkeypatch.context() as patch:
        patch.setattr(lite.limits, "retry_after", lambda it, *_: int(it is limits.NEW_MATCHES))
        await lite.matches.delete(first.match_id, lambda connection: None)
        held = await club.now()
        assert playing(held) == []
    monkeypatch.setattr(rounds, "now", lambda: held.held_until)
    await rounds.advance_due(lite)
    assert playing(await club.now()) == ["CB"]


async def test_a_paced_knockout_breaks_only_before_a_round_that_has_a_match(lite):
    club = await SeatedLeague.gather(lite, format_="knockout", paced=True)
    first, second = (await club.now()).undecided
    assert await why(membership.sit_out(lite, club.id, club.players[0])) == "league-begun/knockout"
    await asyncio.gather(club.resign(first), club.resign(second))
    assert (await club.now()).break_since
    league = await award(club, second, "draw")
    assert (playing(league), league.break_since) == (["CB"], None)
    await club.resign(league.undecided[0])
    assert (await club.now()).break_since
    league = await membership.leave(lite, club.id, club.players[0])
    assert league.status == "finished"
    assert [it.name for it in winners(league, standings(league))] == ["B"]


async def test_a_final_follows_the_break_and_calls_its_players_to_a_replay(lite):
    club = await SeatedLeague.gather(lite, 4, "swiss", paced=True, final=2)
    early = (await club.now()).undecided[0]
    await club.play_out()
    assert not (await begin_next(club)).takes_latecomers
    await club.play_out()
    await membership.sit_out(lite, club.id, club.players[0])
    league = await begin_next(club)
    assert (league.round, league.rounds, playing(league)) == (3, 3, ["BC"])
    assert await why(award(club, early, "draw")) == "played-on"

    (final,) = league.undecided
    (replay,) = (await award(club, final, "draw")).undecided
    drawn = await lite.matches.fetch(final.match_id)
    assert (await club_notices.notice_for(lite, drawn, club.players[1])).match_id == replay.match_id
    places = standings(await award(club, replay, "orange"))
    assert [it.member.name for it in places] == list("CBAD")


async def test_a_final_that_nobody_comes_to_ends_the_league_and_marks_nobody_absent(lite):
    club = await SeatedLeague.gather(lite, 4, "swiss", final=4)
    while not (league := await club.now()).in_knockout:
        await club.resign(league.undecided[0])
    await advance_uptime(lite, 601)
    await clocks.end_overdue(lite)
    league = await club.now()
    assert (league.status, league.round, winners(league, standings(league))) == ("finished", 3, [])
    assert not any(it.withdrawn for it in league.members)


async def test_a_final_is_restored_in_the_middle_of_a_replay_and_plays_on(lite, runtime, tmp_path):
    club = await SeatedLeague.gather(lite, 3, final=4)
    while not (league := await club.now()).in_knockout:
        await club.resign(league.undecided[0])
    before = await award(club, league.undecided[0], "draw")
    maintenance.backup(lite.settings, file := tmp_path / "backup.db", False, lambda count: None)
    await asyncio.to_thread(maintenance.restore, runtime.settings, file, lambda count: None)
    club.runtime = runtime
    assert (await club.now()).pairings == before.pairings
    league = await club.play_out()
    assert (league.final, league.round, league.status) == (4, 5, "finished")


async def test_a_tie_won_by_seed_stands_when_its_winner_leaves(lite):
    club = await SeatedLeague.gather(lite, format_="knockout", paced=True)
    first, second = (await club.now()).undecided
    await award(club, (await award(club, first, "draw")).undecided[1], "draw")
    await award(club, second, "orange")
    league = await membership.leave(lite, club.id, club.players[0])
    final = league.pairings[-1]
    assert (final.orange, final.winner, final.decided) == (first.orange, "blue", "forfeit")
    assert [it.name for it in winners(league, standings(league))] == ["B"]
