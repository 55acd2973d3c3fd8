"""What a league's organiser does. Sending any of it twice does no harm."""

from contextlib import suppress
from functools import partial
from typing import Final

from msgspec import Struct
from sqlalchemy import Connection

from hemloch.engine.ending import OUTCOMES
from hemloch.model.change import Change
from hemloch.model.credentials import Caller, CredentialKind, digest
from hemloch.model.ending import Status
from hemloch.model.guards import require_named
from hemloch.model.leagues import knockout
from hemloch.model.leagues import league as rules
from hemloch.model.leagues.league import DecidedBy, Format, League, Options, Pairing, Withdrawal
from hemloch.model.leagues.rounds import rounds_at_start
from hemloch.model.match import Mode
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import clean_text, require_one_of, require_within
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_id
from hemloch.services.leagues import lookup, membership, rounds
from hemloch.services.matches import rateable, seating
from hemloch.services.matches.idempotency import at_most_once
from hemloch.storage import eligibility, idempotency, leagues, ratings
from hemloch.storage.idempotency import Receipt

LEAGUES_PER_ORGANISER: Final = 30
WINNERS: Final = (*OUTCOMES, rules.NOBODY)
RUNNING: Final = "running"


class NewLeague(Struct, frozen=True):
    """As asked for, unchecked. `rounds` is for a Swiss; `plays` seats the organiser too."""

    name: str
    format: str
    options: Options
    rounds: int | None = None
    plays: bool = False
    paced: bool = False
    final: int | None = None


async def create(
    runtime: Runtime, request: NewLeague, caller: Caller, client: str, key: str | None = None
) -> League:
    player, name, options = require_named(caller), clean_text(request.name, "name"), request.options
    require_one_of("format", request.format, tuple(Format))
    if request.rounds is not None:
        require_within("rounds", request.rounds, rules.SWISS_ROUNDS)
    if request.final is not None:
        require_one_of("final", str(request.final), tuple(map(str, rules.FINALS)))
        if request.format == Format.KNOCKOUT:
            raise Refusal("bad-option/final")
    if options.rated:
        rateable.require_rateable(Mode.REMOTE, options.pace, options.cards, named=True)
        if request.plays and player.bot:
            raise Refusal("no-bots/league")
    seating.set_up(rounds.match_request(options, "", name, name))  # only to check the options
    league_id, fetch = new_id(), partial(lookup.fetch, runtime)
    wanted = (request.rounds or 0) if request.format == Format.SWISS else 0
    league = League(
        *(league_id, name, request.format, Status.WAITING, 0, wanted, now()),
        organiser=rules.Member(player.id, caller.name or ""),
        invite=digest(rules.invite_for(player, league_id)),
        options=options,
        paced=request.paced,
        final=request.final,
    )

    def work(connection: Connection, receipt: Receipt | None) -> None:
        eligibility.require_eligible(connection, player.id)
        leagues.add(connection, league)
        if leagues.count_open_run_by(connection, player.id) > LEAGUES_PER_ORGANISER:
            raise Refusal("too-many/leagues", most=LEAGUES_PER_ORGANISER)
        leagues.set_members(connection, league_id, [player.id] * request.plays)
        if receipt:
            idempotency.add(connection, receipt, league_id=league_id)

    async def attempt(_: Caller, receipt: Receipt | None) -> League:
        with runtime.limits.spending(limits.NEW_LEAGUES, client):
            await runtime.db.write(work, receipt=receipt)
        runtime.leagues.note_client(league_id, client)
        return await fetch(league_id)

    # A request may be repeated with any of the player's tokens.
    asker = caller if caller.kind == CredentialKind.BROWSER else caller.owner
    return (await at_most_once(runtime, key, "league", request, asker, attempt, fetch))[0]


async def start(runtime: Runtime, league_id: str, caller: Caller, client: str = "") -> League:
    """The players are seeded by rating, and the first round begins. Its matches count against
    `client`, or else against the one that created the league."""
    require_named(caller)
    rules.require_organiser(found := await lookup.fetch(runtime, league_id), caller)
    if found.status == Status.WAITING:
        client = client or runtime.leagues.client_of(found)
        runtime.limits.require(limits.NEW_MATCHES, client, len(found.members) // 2)
        runtime.leagues.note_client(found.id, client)

    def work(connection: Connection, league: League) -> None:
        if league.status in (Status.PLAYING, Status.FINISHED):
            return
        rules.require_waiting(league)
        ids = [it.player_id for it in league.members]
        if len(ids) < rules.MEMBERS[0]:
            raise Refusal("too-few", least=rules.MEMBERS[0])
        ids.sort(key=lambda it: -ratings.of_player(connection, it).rating)
        leagues.set_members(connection, league.id, ids)
        count = rounds_at_start(league)
        leagues.lock_and_update(
            connection, league.id, status=Status.PLAYING, rounds=count, due=True
        )

    return await lookup.change(runtime, league_id, work)


async def begin_next(
    runtime: Runtime,
    league_id: str,
    caller: Caller,
    client: str = "",
    round_: int | None = None,
    minutes: int = 0,
) -> League:
    """End a paced league's break, now or in so many minutes. `round_` is the round that the
    organiser means: if it has begun already, nothing changes."""
    require_named(caller)
    rules.require_organiser(found := await lookup.fetch(runtime, league_id), caller)
    require_within("minutes", minutes, rules.BREAK_MINUTES)
    if client:
        runtime.leagues.note_client(found.id, client)

    def work(connection: Connection, league: League) -> None:
        if round_ is not None and 0 < round_ <= league.round:
            return
        rules.require_running(league)
        if not league.paced:
            raise Refusal("not-paced")
        if league.undecided or not league.round:
            raise Refusal("round-running")
        if round_ not in (None, league.round + 1):
            raise Refusal("stale/round")
        if league.waits_for_organiser(at := now()):
            times = {"break_since": league.break_since or at, "break_until": at + 60_000 * minutes}
            leagues.lock_and_update(connection, league.id, None, **times)

    return await lookup.change(runtime, league_id, work)


async def cancel(runtime: Runtime, league_id: str, caller: Caller) -> League:
    require_named(caller)

    def work(connection: Connection, league: League) -> None:
        rules.require_organiser(league, caller)
        if league.status != Status.CLOSED:
            rules.require_waiting(league)
            leagues.lock_and_update(connection, league.id, status=Status.CLOSED)

    return await lookup.change(runtime, league_id, work)


async def withdraw(
    runtime: Runtime, league_id: str, caller: Caller, player_id: str, seen: str | None = None
) -> League:
    """`seen` is the league's status as the organiser saw it."""
    organiser = require_named(caller)

    def work(connection: Connection, league: League) -> None:
        rules.require_organiser(league, caller)
        rules.require_status_as_shown(league, seen)
        if league.status != Status.WAITING and not league.member(player_id):
            raise Refusal("no-such-member")
        by = Withdrawal.SELF if player_id == organiser.id else Withdrawal.ORGANISER
        membership.remove_member(connection, league, player_id, by)

    return await lookup.change(runtime, league_id, work)


def require_pairing(
    league: League, round_: int, player_id: str, match_id: str | None = None
) -> Pairing:
    """Of a knockout tie's two, the one with that match, or else the later."""
    for pairing in reversed(league.pairings):
        is_theirs = pairing.round == round_ and pairing.blue and pairing.seat_of(player_id)
        if is_theirs and match_id in (None, pairing.match_id):
            return pairing
    raise Refusal("no-such-pairing")


async def award(
    runtime: Runtime,
    league_id: str,
    caller: Caller,
    round_: int,
    player_id: str,
    winner: str,
    seen: str | None = None,
    match_id: str | None = None,
) -> League:
    """Set the result of that player's pairing in that round. A running match is ended; a finished
    one keeps its own result, and only the league's changes.

    `seen` is the winner that the organiser saw, or RUNNING. Any other result is not replaced.
    """
    require_named(caller)
    rules.require_organiser(league := await lookup.fetch(runtime, league_id), caller)
    require_one_of("winner", winner, WINNERS)
    if seen is not None:
        require_one_of("replaces", seen, (*WINNERS, RUNNING))
    pairing = require_pairing(league, round_, player_id, match_id)
    own = (it for it in league.pairings if it.round == round_ and it.seat_of(player_id))
    if not match_id and ((first := next(own)).winner, first.decided) == (winner, DecidedBy.AWARDED):
        return league  # sent again, it must not draw the replay that it has caused
    result = league.id, pairing, winner, DecidedBy.AWARDED
    ended = False

    def decide(change: Change) -> None:
        nonlocal ended
        if ended := change.before.is_open and seen in (None, RUNNING):
            rounds.end_by_organiser(change, winner)
            change.add_statement(leagues.set_result, *result)

    def overrule(connection: Connection, league: League) -> None:
        same = (it for it in league.pairings if (it.round, it.orange) == (round_, pairing.orange))
        if not (stored := next(same, None)):
            raise Refusal("no-such-pairing")
        if (stored.winner, stored.decided) == (winner, DecidedBy.AWARDED):
            return
        knockout.require_awardable(league, stored, winner)
        if seen not in (None, stored.winner or RUNNING):
            raise Refusal("stale/result")
        leagues.set_result(connection, *result)

    with suppress(Refusal):  # it has been deleted
        await runtime.matches.change(pairing.match_id or "", decide)
        if ended:
            return await lookup.fetch(runtime, league.id)
    return await lookup.change(runtime, league.id, overrule)
