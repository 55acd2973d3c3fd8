"""What follows by itself in a league: forfeits, replays, a break, the next round, and the end.

Whatever may call for one marks the league `due` in its own transaction. Each step lands only if the
league is still as it was read, so any number of servers may try, and any of them may die.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.engine import SEATS, Seat, rival_of
from hemloch.engine.ending import OUTCOMES
from hemloch.model.change import Change
from hemloch.model.clock import Clock
from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.leagues import knockout
from hemloch.model.leagues.league import (
    LONGEST_BREAK,
    DecidedBy,
    League,
    Options,
    Pairing,
    Withdrawal,
)
from hemloch.model.leagues.rounds import next_round, rounds_after
from hemloch.model.log import ORGANISER, Award, Close, CloseCause, Ending, Kind
from hemloch.model.match import Mode
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.topics import league_topic
from hemloch.services.matches import seating
from hemloch.storage import blocks, eligibility, leagues
from hemloch.storage.matches import Conflict

_AT_ONCE: Final = 20
_TRIES: Final = 5
_REFRESH_SECONDS: Final = 30
_NO_WAIT: Final = dict.fromkeys(("held_until", "break_since", "break_until"))


def start(runtime: Runtime) -> None:
    async def refresh_streams() -> None:
        """For a change that wakes no league, such as a player's new name or a lost notice."""
        for league_id in runtime.topics.ids("league"):
            runtime.topics.wake(league_topic(league_id))

    runtime.scheduler.every(0, partial(advance_due, runtime))
    runtime.scheduler.every(_REFRESH_SECONDS, refresh_streams)


async def advance_due(runtime: Runtime) -> None:
    for league_id in await runtime.db.read(leagues.due, now(), most=_AT_ONCE):
        await catch_up(runtime, league_id)


async def catch_up(runtime: Runtime, league_id: str) -> None:
    """Advance the league. Concurrent callers share one task, which outlives their cancellation."""
    advance = partial(_advance, runtime, league_id)
    await asyncio.shield(runtime.tasks.start("league", league_id, advance))


async def _advance(runtime: Runtime, league_id: str) -> None:
    """After a few lost races it leaves the league to the scheduler."""
    read, lost = partial(runtime.leagues.read, league_id), 0
    while lost < _TRIES and (league := await read()) and league.is_due_at(now()):
        try:
            if forfeits := _forfeits(league):
                await asyncio.gather(*(_forfeit(runtime, league, *it) for it in forfeits))
            elif league.status != Status.PLAYING or (
                league.undecided and not knockout.replays(league)
            ):
                await runtime.db.write(_update, league, due=False, held_until=None)
            elif not await _withdraw_ineligible(runtime, league):
                await _go_on(runtime, league)
        except Conflict:
            lost += 1


def _update(connection: Connection, /, league: League, **values: Any) -> None:
    if not leagues.lock_and_update(connection, league.id, league.rev, **values):
        raise Conflict


async def _withdraw_ineligible(runtime: Runtime, league: League) -> bool:
    """A round must not wait for the follow-up of a player who is deleted or suspended."""
    playing = [it.player_id for it in league.members if not it.is_out]
    barred = await runtime.db.read(eligibility.ineligible, playing, lock=False)

    def work(connection: Connection) -> None:
        _update(connection, league)
        for player_id, suspended in barred.items():
            by = Withdrawal.ADMIN if suspended else Withdrawal.SELF
            leagues.withdraw(connection, league.id, player_id, by)

    if barred:
        await runtime.db.write(work)
    return bool(barred)


def _forfeits(league: League) -> list[tuple[Pairing, Seat, str]]:
    """The matches that somebody has withdrawn from, each with their seat and who withdrew them."""
    withdrawn = {it.player_id: it.withdrawn or "" for it in league.members if it.is_out}
    found = {
        pairing: (pairing, seat, withdrawn[player])
        for pairing in league.undecided
        for seat, player in zip(SEATS, (pairing.orange, pairing.blue), strict=True)
        if player in withdrawn
    }
    return list(found.values())


async def _forfeit(runtime: Runtime, league: League, pairing: Pairing, seat: Seat, by: str) -> None:
    """Leaving counts as resigning, so that nobody can protect their rating by it."""
    winner = rival_of(seat)
    store_result = partial(leagues.set_result, league_id=league.id, pairing=pairing, winner=winner)

    def decide(change: Change) -> None:
        if not change.before.is_open:
            change.add_statement(leagues.record_results, [change.before])
            return
        if by == Withdrawal.ORGANISER or change.before.damage:
            end_by_organiser(change, winner)
        else:
            change.append(Kind.RESIGN, seat, Ending(suspended=by == Withdrawal.ADMIN))
        # Once both have moved, the tie-breaks count the round as played.
        how = DecidedBy.PLAYED if change.before.both_moved else DecidedBy.FORFEIT
        change.add_statement(store_result, how=how)

    try:
        await runtime.matches.change(pairing.match_id or "", decide)
    except Refusal:  # it has been deleted
        await runtime.db.write(store_result, how=DecidedBy.FORFEIT)


def end_by_organiser(change: Change, winner: str) -> None:
    """End the match with the organiser's result. A damaged match can only be closed."""
    if winner not in OUTCOMES or change.before.damage:
        change.append(Kind.CLOSE, ORGANISER, Close(cause=CloseCause.ORGANISER))
    else:
        change.append(Kind.AWARD, ORGANISER, Award(winner))


def match_request(options: Options, league_id: str, orange: str, blue: str) -> seating.NewMatch:
    return seating.NewMatch(
        Mode.REMOTE,
        orange,
        options.cards,
        options.backs,
        options.agendas,
        "orange",
        public=options.public,
        rival=blue,
        pace=options.pace,
        rated=options.rated,
        league=league_id,
    )


async def _take_break(runtime: Runtime, league: League) -> None:
    """Begin the break, or go on with it. After an outage it has no countdown."""
    since, until = league.break_since or now(), league.break_until
    if league.break_ended_in_outage(now()):
        since, until = since if now() < since + LONGEST_BREAK else now(), None
    times = _NO_WAIT | {"break_since": since, "break_until": until or since + LONGEST_BREAK}
    await _write(runtime, league, partial(_update, league=league, due=False, **times))


async def _go_on(runtime: Runtime, league: League) -> None:
    if replays := knockout.replays(league):
        await _add_pairings(runtime, league, replays)
        return
    pairings = await asyncio.to_thread(next_round, league)
    # Nobody need be called to a knockout round that has only byes and forfeits.
    is_awaited = any(it.slot is None or not it.winner for it in pairings)
    waits = league.waits_for_organiser(at := now())
    if league.is_abandoned and not (waits or league.announced_start):
        await _add_pairings(runtime, league, [])  # its organiser has not come either
    elif (waits and (is_awaited or league.can_be_mended)) or (
        league.break_ended_in_outage(at) and (is_awaited or league.announced_start)
    ):
        await _take_break(runtime, league)
    else:
        await _add_pairings(runtime, league, pairings)


async def _add_pairings(runtime: Runtime, league: League, pairings: list[Pairing]) -> None:
    """With none, the league ends. They and all of their matches are one transaction. Those count
    against the organiser's limit on new matches, and wait until it has room for them all."""
    client = runtime.leagues.client_of(league)
    count = sum(not it.winner for it in pairings)
    if count and (wait := runtime.limits.retry_after(limits.NEW_MATCHES, client, count)):
        until = now() + 1000 * wait
        await _write(runtime, league, partial(_update, league=league, held_until=until))
        return

    def work(connection: Connection) -> None:
        update = partial(
            _update, connection, league, rounds=rounds_after(league, pairings), **_NO_WAIT
        )
        if pairings:
            update(round=pairings[0].round, due=not count)
        else:
            update(status=Status.FINISHED, due=False)
        leagues.add_round(connection, league.id, pairings)

    if not count:
        await _write(runtime, league, work)
        return
    with runtime.limits.spending(limits.NEW_MATCHES, client, count):
        first, *others = await _create_matches(runtime, league, pairings)
        first.add_statement(work)
        first.others = tuple(others)
        await runtime.matches.commit(first)


async def _create_matches(
    runtime: Runtime, league: League, pairings: list[Pairing]
) -> list[Change]:
    """A new match for each pairing that needs one. Its id is put into `pairings`."""
    names = {it.player_id: it.name for it in league.members}
    named = {it.player_id: it.name for it in league.members if not it.is_guest}
    blocked = await runtime.db.read(blocks.among, names)
    uptime, changes = await runtime.uptime.now(), []
    for number, pairing in enumerate(pairings):
        if pairing.winner or not pairing.blue:
            continue
        pair = pairing.orange, pairing.blue
        orange, blue = (Caller.for_player(it, named.get(it)) for it in pair)
        request = match_request(league.options, league.id, *(names[it] for it in pair))
        changes.append(change := seating.set_up_between(request, orange, blue, uptime))
        change.paired = True
        change.set_clock(replace(Clock.new(league.options.pace), awaited=SEATS))
        change.mute("orange", pair in blocked)
        change.mute("blue", pair[::-1] in blocked)
        pairings[number] = replace(pairing, match_id=change.after.id)
    return changes


async def _write(runtime: Runtime, league: League, work: Callable[[Connection], object]) -> None:
    """For a step that changes no match, and so must tell the league's watchers itself."""

    def transaction(connection: Connection) -> None:
        work(connection)
        runtime.db.notices.send(connection, [f"league {league.id}"])

    await runtime.db.write(transaction)
    runtime.topics.wake(league_topic(league.id))
