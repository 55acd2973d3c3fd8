import asyncio
from functools import partial

import pytest

from hemloch.engine import rival_of
from hemloch.model.alerts import Alert, AlertKind, Subscription
from hemloch.model.club_notices import ClubNotice
from hemloch.model.leagues.standings import standings, winners
from hemloch.model.moderation import Sanction
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.model.verification import damage_of
from hemloch.runtime import limits
from hemloch.services.admin import actions, sanctions
from hemloch.services.leagues import attendance, deletion, membership, organiser, rounds
from hemloch.services.matches import chat, clocks, club_notices, offers
from hemloch.services.players import blocking
from hemloch.storage import leagues, players, subscriptions
from hemloch.wording.alerts import alert_text
from tests.support.admin import ADDRESS
from tests.support.matches import advance_uptime
from tests.support.rated_play import SeatedLeague, named_players, on_postgres, ratings_of
from tests.support.refusals import raises_with_text

pytestmark = pytest.mark.anyio


def points(league):
    return {it.member.name: it.points for it in standings(league)}


async def why(refused):
    with pytest.raises(Refusal) as caught:
        await refused
    return caught.value.why


async def rows(runtime, query):
    return await runtime.db.read(lambda connection: connection.exec_driver_sql(query).all())


@on_postgres
async def test_each_round_is_made_once_by_two_servers_even_after_a_crash(
    runtime, other, monkeypatch
):
    club = await SeatedLeague.gather(runtime, rated=True, agendas=True)
    first, second = (await club.now()).undecided
    await asyncio.gather(club.resign(first), club.resign(second, other))

    def die(*_):
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(leagues, "add_round", die)
        await rounds.advance_due(runtime)
    assert await rows(runtime, "SELECT count(*) FROM matches") == [(2,)]
    await asyncio.gather(*map(rounds.advance_due, (runtime, other)))
    assert await rows(runtime, "SELECT count(*) FROM matches") == [(4,)]

    league = await club.play_out()
    assert (league.status, points(league)) == ("finished", {"A": 3, "B": 2, "C": 1, "D": 0})
    assert [it.matches for it in await ratings_of(runtime, *club.players)] == [3] * 4
    for pairing in league.pairings:
        match = await runtime.matches.reload(pairing.match_id)
        assert (match.play.first_player, match.start.agendas) == ("orange", True)
        assert match.named_players == {"orange": pairing.orange, "blue": pairing.blue}


async def test_both_players_are_alerted_and_called_to_a_new_round(lite):
    club = await SeatedLeague.gather(lite, start=False)
    for it in club.players:
        kept = Subscription(it.name, it.player.id, "", "", "", "", "", 0)
        await lite.db.write(partial(subscriptions.save, subscription=kept))
    first, second = (await organiser.start(lite, club.id, club.organiser)).undecided
    owed = await rows(lite, "SELECT subscription, news FROM alerts WHERE due = 0")
    assert sorted(owed) == [(name, "paired") for name in "ABCD"]

    match, alert = (
        await lite.matches.fetch(first.match_id),
        Alert("", "", "paired", "blue", 2, 0, 0),
    )
    assert alert.is_still_true(match)
    assert alert_text(match, AlertKind.PAIRED, "blue", None) == (
        "Your league has a new round",
        "Against A.",
    )

    await club.resign(first)
    assert not alert.is_still_true(await lite.matches.fetch(first.match_id))
    table = await lite.matches.fetch(first.match_id), club.by_id[first.orange]
    assert (await club_notices.notice_for(lite, *table)).awaits_round
    await club.resign(second)
    due = (await club.now()).match_of(first.orange)
    assert (await club_notices.notice_for(lite, *table)).match_id == due


async def come(club, pairing, seat):
    match = await club.runtime.matches.fetch(pairing.match_id)
    await attendance.note_arrival(club.runtime, match, club.by_id[getattr(pairing, seat)])


async def run_out(club):
    await advance_uptime(club.runtime, 601)
    await clocks.end_overdue(club.runtime)
    return await club.now()


async def seats_of(club, pairing):
    """The seat that must move first, and the one that waits for it."""
    first = (await club.runtime.matches.fetch(pairing.match_id)).to_act
    return first, rival_of(first)


async def test_a_swiss_scores_only_those_who_came_and_pairs_no_absentee_until_back(runtime):
    club = await SeatedLeague.gather(runtime, 8, "swiss", rated=True)
    empty, waited, *played = (await club.now()).undecided
    absent, present = await seats_of(club, waited)
    await come(club, waited, present)
    await come(club, empty, (await seats_of(club, empty))[0])  # and then makes no move
    for pairing in played:
        await club.resign(pairing)
    league = await run_out(club)
    assert [(it.winner, it.decided) for it in league.pairings[:2]] == [
        ("nobody", "forfeit"),
        (present, "forfeit"),
    ]
    away = [empty.orange, empty.blue, getattr(waited, absent)]
    assert {it.player_id for it in league.members if it.withdrawn == "absent"} == set(away)
    assert not any(it.seat_of(player) for it in league.pairings[4:] for player in away)
    for pairing in (empty, waited):
        assert damage_of(await runtime.matches.reload(pairing.match_id)) is None
    assert [it.matches for it in await ratings_of(runtime, *map(club.by_id.get, away))] == [0] * 3

    await membership.join(runtime, club.id, club.by_id[away[0]], "")
    await membership.leave(runtime, club.id, club.by_id[away[1]])
    await membership.join(runtime, club.id, club.by_id[away[1]], club.invite)
    league = await club.play_out()
    assert [league.member(it).withdrawn for it in away] == [None, "self", "absent"]
    assert [it.round for it in league.pairings if it.seat_of(away[0])] == [1, 3]


@pytest.mark.parametrize("format_", ["swiss", "round-robin"])
async def test_a_league_ends_with_a_round_that_nobody_came_to(lite, format_):
    club = await SeatedLeague.gather(lite, 7, format_)
    league = await run_out(club)
    assert (league.status, league.round, winners(league, standings(league))) == ("finished", 1, [])
    assert await rows(lite, "SELECT count(*) FROM matches") == [(3,)]


async def test_one_no_show_does_not_end_a_league_of_three(lite):
    club = await SeatedLeague.gather(lite, 3)
    (only,) = (await club.now()).undecided
    await come(club, only, (await seats_of(club, only))[1])
    league = await run_out(club)
    assert (league.round, {it.withdrawn for it in league.members}) == (2, {None})


async def test_a_player_in_a_rematch_is_called_to_the_next_round(lite):
    club = await SeatedLeague.gather(lite)
    first, second = (await club.now()).undecided
    await club.resign(first)
    for player in map(club.by_id.get, (first.orange, first.blue)):
        ended = await offers.rematch(lite, first.match_id, player, "client")
    table = await lite.matches.fetch(ended.rematch), player
    assert await club_notices.notice_for(lite, *table) == ClubNotice(awaits_round=True)
    await club.resign(second)
    due = (await club.now()).match_of(player.player.id)
    assert await club_notices.notice_for(lite, *table) == ClubNotice(due, league=club.id)


async def test_an_award_replaces_only_the_result_that_was_seen(lite):
    club = await SeatedLeague.gather(lite)
    first, second = (await club.now()).undecided
    await club.resign(first)
    real = (await club.now()).pairings[0]
    award = partial(organiser.award, lite, club.id, club.organiser, 1)
    assert await why(award(first.orange, "draw", "running")) == "stale/result"
    assert (
        await why(actions.award(lite, first.match_id, "draw", "Late", ADDRESS))
        == "not-in-play/finished"
    )
    assert (await club.now()).pairings[0] == real
    for _ in range(2):
        await award(first.orange, "draw", real.winner)
        league = await award(second.orange, "blue", "running")
    assert await why(award(first.orange, "nobody", real.winner)) == "stale/result"
    assert [it.winner for it in league.pairings[:2]] == ["draw", "blue"]


async def test_a_form_from_before_the_start_takes_nobody_out_for_good(lite):
    club = await SeatedLeague.gather(lite)
    other = club.players[1]
    for stale in (
        membership.leave(lite, club.id, other, "waiting"),
        organiser.withdraw(lite, club.id, club.organiser, other.player.id, "waiting"),
    ):
        assert await why(stale) == "league-begun"


async def test_rounds_count_against_the_limit_on_new_matches_and_wait_for_it(lite, monkeypatch):
    monkeypatch.setattr(limits, "NEW_MATCHES", rate := limits.Rate("matches", 5, 600))
    lite.limits = limits.Limits(enabled=True)
    club = await SeatedLeague.gather(lite, 6, start=False)
    lite.limits.spend(rate, "busy", 3)
    assert await why(organiser.start(lite, club.id, club.organiser, "busy")) == "rate-limited"
    await organiser.start(lite, club.id, club.organiser, "client")
    held = await club.play_out()
    await rounds.advance_due(lite)
    assert (await club.now(), held.round, held.status) == (held, 1, "playing")

    lite.limits.refund(rate, "client")
    monkeypatch.setattr(rounds, "now", lambda: held.held_until)
    await rounds.advance_due(lite)
    assert ((league := await club.now()).round, league.held_until) == (2, None)
    assert lite.limits.retry_after(rate, "client")


async def test_the_organiser_deletes_a_league_until_somebody_has_moved(runtime):
    club = await SeatedLeague.gather(runtime)
    silent, talked = (await club.now()).undecided
    await chat.say(runtime, talked.match_id, club.by_id[talked.blue], "You oaf")
    assert await why(deletion.delete(runtime, club.id, club.players[1])) == "not-organiser"
    await deletion.delete(runtime, club.id, club.organiser)
    assert await why(club.now()) == "no-such-league"
    assert await why(runtime.matches.fetch(silent.match_id)) == "no-such-match"
    assert runtime.matches.cached(talked.match_id).league is None
    assert await rows(runtime, "SELECT count(*) FROM deletions WHERE kind = 'league'") == [(1,)]


async def test_awarding_over_a_played_match_does_not_make_a_league_deletable(lite):
    club = await SeatedLeague.gather(lite)
    first, _ = (await club.now()).undecided
    await club.get_under_way(first)
    for _ in range(2):
        assert await why(deletion.delete(lite, club.id, club.organiser)) == "league-played"
        assert (await lite.matches.fetch(first.match_id)).league == club.id
        await organiser.award(lite, club.id, club.organiser, 1, first.orange, "nobody")


async def test_those_who_ask_at_once_share_one_read_that_is_never_stale(lite, monkeypatch):
    club, loads, load = await SeatedLeague.gather(lite), [], leagues.load
    monkeypatch.setattr(leagues, "load", lambda *a, **k: loads.append(1) or load(*a, **k))
    first, *others = await asyncio.gather(*(club.now() for _ in range(50)))
    assert (len(loads), {id(it) for it in (*others, await club.now())}) == (1, {id(first)})
    player = club.players[1].player.id
    await lite.db.write(lambda connection: players.rename(connection, player, "Renamed"))
    assert (await club.now()).member(player).name == "Renamed"


async def test_withdrawing_and_awarding_are_the_organisers_alone_and_are_shown(runtime):
    club = await SeatedLeague.gather(runtime, rated=True)
    a, b, c, d = (it.player.id for it in club.players)
    run = runtime, club.id, club.organiser
    for deed in (
        partial(organiser.withdraw, player_id=a),
        partial(organiser.award, round_=1, player_id=b, winner="draw"),
    ):
        with raises_with_text(Refusal, "Only the league’s organiser"):
            await deed(runtime, club.id, club.players[1])
    with raises_with_text(Refusal, "no such pairing"):
        await organiser.award(*run, 2, b, "draw")
    for _ in range(2):
        await organiser.withdraw(*run, d)
        league = await organiser.award(*run, 1, b, "draw")
    assert [it.decided for it in league.pairings[:2]] == ["forfeit", "awarded"]
    assert (league.round, league.member(d).withdrawn) == (2, "organiser")
    assert [it.matches for it in await ratings_of(runtime, *club.players)] == [0] * 4

    league = await club.play_out()
    assert points(league) == {"A": 3, "B": 1.5, "C": 1.5, "D": 0}
    league = await organiser.award(*run, 1, c, "nobody")
    assert (league.status, points(league)["B"]) == ("finished", 1)


async def test_no_way_of_losing_a_match_or_a_player_stalls_a_round(lite):
    club = await SeatedLeague.gather(lite, 8, rated=True)
    closed, deleted, left, suspended = (await club.now()).undecided
    await actions.close(lite, closed.match_id, "Stuck", ADDRESS)
    await actions.delete(lite, deleted.match_id, ADDRESS)
    await club.get_under_way(left)
    await membership.leave(lite, club.id, club.by_id[left.orange])
    await sanctions.impose(lite, club.by_id[suspended.blue].player, Sanction.SUSPEND, "No", ADDRESS)
    league = await club.now()
    assert [it.winner for it in league.pairings[:4]] == ["nobody", "nobody", "blue", "orange"]
    assert league.round == 2
    assert [it.withdrawn for it in map(league.member, (left.orange, suspended.blue))] == [
        "self",
        "admin",
    ]
    assert (await ratings_of(lite, club.by_id[left.orange]))[0].lost == 1


@on_postgres
async def test_who_may_join_and_when_it_may_start(runtime, other, monkeypatch):
    club = await SeatedLeague.gather(runtime, 2, start=False)
    run = runtime, club.id, club.organiser
    rude, *late = await named_players(runtime, "Rude", "X", "Y", "Z")
    await blocking.block(runtime, club.organiser, "Rude")
    with raises_with_text(Refusal, "at least 3 players"):
        await organiser.start(*run)
    for caller, invite, said in (
        (rude, club.invite, "cannot play"),
        (late[0], "x", "not for this"),
    ):
        with raises_with_text(Refusal, said):
            await membership.join(runtime, club.id, caller, invite)

    monkeypatch.setattr("hemloch.model.leagues.league.MEMBERS", range(3, 4))
    joining = [
        membership.join(it, club.id, one, f"{club.invite}.")
        for it, one in zip((runtime, other), late, strict=False)
    ]
    answers = await asyncio.gather(*joining, return_exceptions=True)
    assert [it.why for it in answers if isinstance(it, Refusal)] == ["league-full"]
    await asyncio.gather(*(organiser.start(it, *run[1:]) for it in (runtime, other)))
    assert await rows(runtime, "SELECT count(*) FROM matches") == [(1,)]
    for refused in (
        membership.join(runtime, club.id, late[2], club.invite),
        organiser.cancel(*run),
    ):
        with raises_with_text(Refusal, "already started"):
            await refused
