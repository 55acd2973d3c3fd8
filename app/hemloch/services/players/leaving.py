"""Taking one's data away, and being forgotten."""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.league.league import Listing, Withdrawal
from hemloch.model.log import Cause, Close, Kind
from hemloch.model.match import ChatLine, Match, Mode
from hemloch.model.mysets import MySet
from hemloch.model.rating import Rating
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.leagues import membership
from hemloch.services.mysets import keeping
from hemloch.services.players.accounts import require_password
from hemloch.services.players.devices import change_each, remove_player, signing_out
from hemloch.storage import blocks, chat, leagues, mysets, ratings, seats, seeks, subscriptions


class Played(NamedTuple):
    match: Match
    seat: str
    said: list[ChatLine]


async def everything_of(runtime: Runtime, caller: Caller) -> AsyncIterator[Played]:
    """One match at a time, the oldest first, with what the caller said in it."""
    for match_id in await runtime.db.read(partial(seats.ids, holder=caller.holder)):
        with suppress(Refusal):
            match = await runtime.matches.fetch(match_id)
            if seat := match.held_by(caller):
                said = await runtime.db.read(partial(chat.of_match, match_id=match_id))
                yield Played(match, seat, [line for line in said if line.seat == seat])


async def sets_of(runtime: Runtime, caller: Caller) -> AsyncIterator[MySet]:
    for listed in await keeping.listed(runtime, caller):
        with suppress(Refusal):
            yield await keeping.find(runtime, listed.id)


async def in_the_club(runtime: Runtime, caller: Caller) -> tuple[Rating, list[str], list[Listing]]:
    """The caller's rating, whom they have blocked, and their leagues."""
    own = caller.holder.digest
    return await runtime.db.read(
        lambda it: (
            ratings.of(it, own),
            list(blocks.by(it, own).values()),
            leagues.of_player(it, own, None, None),
        )
    )


async def delete(runtime: Runtime, caller: Caller, password: str) -> None:
    """A rival keeps the match, without the name and chat. The player goes last, so that it can be
    done again if it is cut short."""
    if caller.name:
        await require_password(runtime, caller, password)
        await membership.leave_all(runtime, caller.holder.digest, Withdrawal.SELF)
    await runtime.db.write(partial(seeks.drop, holder=caller.holder.digest, paired_too=True))
    await runtime.db.write(partial(mysets.remove_all_of, holder=caller.holder.digest))
    alone: set[str] = set()

    def decide(change: Change) -> None:
        match = change.before
        seat = "blue" if match.challenges(caller) else match.held_by(caller.holder)
        if not seat or match.player_at(seat) not in (None, caller.holder.digest):
            change.revoke(lambda held: held.digest == caller.holder.digest)
        elif match.mode == Mode.REMOTE:
            _leave(change, seat)
        else:
            alone.add(match.id)

    await change_each(
        runtime, await runtime.db.read(partial(seats.ids, holder=caller.holder)), decide
    )
    for match_id in alone:
        with suppress(Refusal):
            await runtime.matches.delete(match_id, lambda connection: None)
    if player := caller.player:
        await signing_out(runtime, player.id, partial(remove_player, player_id=player.id))
    await runtime.db.write(partial(subscriptions.drop_for, devices=[caller.digest]))


def walk_out(change: Change, seat: str) -> None:
    match = change.before
    if match.status == Status.WAITING:
        cause = Cause.CANCELLED if seat == "orange" else Cause.DECLINED
        change.append(Kind.CLOSE, seat, Close(cause=cause))
    elif match.status == Status.PLAYING and not match.damage:
        change.append(Kind.RESIGN, seat, {})
    change.set_offer(None)


def _leave(change: Change, seat: str) -> None:
    walk_out(change, seat)
    change.forget(seat)
    change.also(partial(seats.forget, match_id=change.before.id, seat=seat))
