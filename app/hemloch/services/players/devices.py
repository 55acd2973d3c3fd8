"""Knowing a signed-in device, handing its seats to its player, and signing it out."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.clock import HOUR
from hemloch.model.credentials import Caller, Proof, derive, digest, tag
from hemloch.model.guards import require_player
from hemloch.model.player import TOKEN_PREFIX, Device, Player
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_secret
from hemloch.storage import devices, mysets, players, seats, subscriptions
from hemloch.text import tidy

_CHANGED_AT_ONCE: Final = 50
_AGENT_LENGTH: Final = 300


class Newcomer(NamedTuple):
    """A device that asks to be let in. A program has no `browser`, and so no `agent`.

    `key` comes with a form. Secrets are derived from it, so a form sent twice gives the same ones.
    """

    client: str
    browser: Caller | None = None
    agent: str = ""
    key: str = ""

    def secret_for(self, purpose: str) -> str:
        if self.browser and not self.browser.secret:
            raise Refusal("no-cookie")
        return (
            derive(self.browser.secret, f"{purpose} {self.key}")
            if self.browser and self.key
            else new_secret()
        )

    def session(self, player_id: str) -> str:
        """The secret that the device will be known by."""
        return ("" if self.browser else TOKEN_PREFIX) + self.secret_for(f"session {player_id}")

    def require_no_name(self) -> None:
        if self.browser and self.browser.name:
            raise Refusal("signed-in", name=self.browser.name)


def let_in(connection: Connection, player: Player, who: Newcomer, session: str) -> None:
    """The seats follow at the device's first request, which shows that it was given the secret."""
    if (stored := players.with_id(connection, player.id)) and stored.suspended:
        raise Refusal("suspended")
    browser, at = who.browser, now()
    was = browser.player if browser else None
    absorbs = was.id if was and not was.name and was.id != player.id else None
    agent = tidy(who.agent[:_AGENT_LENGTH]) if browser else None
    devices.add(connection, Device(digest(session), player.id, agent, not browser, absorbs, at, at))
    if browser:
        subscriptions.hand_over(connection, browser.device or browser.digest, digest(session))
    if browser and was and not absorbs and browser.device != digest(session):
        devices.remove(connection, [browser.device])


async def recognise(runtime: Runtime, caller: Caller, session: str) -> Caller:
    """The caller with their player, if the session is a signed-in device's."""
    found = await runtime.db.read(partial(devices.find, digest=digest(session)))
    if not found or found[1].suspended:
        return caller
    device, player = found
    caller = replace(caller, player=player, device=device.digest)
    note_seen = partial(devices.note_seen, digest=device.digest, at=now())
    if not device.settled:
        await _settle(runtime, caller, device.absorbs)
        await runtime.db.write(note_seen)
    elif now() - device.seen_at > HOUR:
        with suppress(Unavailable):
            await runtime.db.write(note_seen)
    return caller


async def _settle(runtime: Runtime, caller: Caller, guest_id: str | None) -> None:
    """A seat stays where it is if the player has the other one, or another player has this.

    Card sets all follow, even past the limit on their number.
    """
    formers = [Caller(Proof.PLAYER, digest=guest_id)] if guest_id else []
    formers.append(Caller(Proof.BROWSER, digest=caller.digest))

    def find(connection: Connection) -> list[str]:
        unnamed = seats.yet_to_be_named(connection, caller.holder) if caller.name else ()
        return list({*unnamed, *(id_ for it in formers for id_ in seats.ids(connection, it))})

    def decide(change: Change) -> None:
        match = change.before
        held = [it for it in map(match.credential, [caller.holder, *formers]) if it]
        free = [
            it for it in held if match.player_at(it.seat) in (None, guest_id, caller.holder.digest)
        ]
        if free:
            change.revoke(lambda it: it in free and it.seat == free[0].seat)
            change.seat(caller, free[0].seat)

    def retire(connection: Connection) -> None:
        if guest_id and not seats.ids(connection, formers[0]):
            remove_player(connection, guest_id)

    holders = [it.digest for it in formers]
    await runtime.db.write(partial(mysets.hand_over, formers=holders, holder=caller.holder.digest))
    await change_each(runtime, await runtime.db.read(find), decide)
    if guest_id:
        await signing_out(runtime, guest_id, retire)


async def change_each(
    runtime: Runtime, ids: Sequence[str], decide: Callable[[Change], None]
) -> None:
    """A match that is deleted meanwhile is passed over."""

    async def change(match_id: str) -> None:
        with suppress(Refusal):
            await runtime.matches.change(match_id, decide)

    for start in range(0, len(ids), _CHANGED_AT_ONCE):
        await asyncio.gather(*map(change, ids[start : start + _CHANGED_AT_ONCE]))


async def signing_out(runtime: Runtime, player_id: str, work: Callable[[Connection], None]) -> None:
    """For a transaction that may sign out a player's devices, whose streams must then end."""

    def telling(connection: Connection) -> None:
        work(connection)
        runtime.db.notices.send(connection, [f"signed-out {player_id}"])

    await runtime.db.write(telling)
    runtime.topics.end_for(player_id)


def remove_all_but(connection: Connection, player_id: str, kept: str) -> None:
    """An unused link goes too, as it would let a device back in."""
    found = devices.of_player(connection, player_id)
    devices.remove(connection, [it.digest for it in found if it.digest != kept])
    devices.drop_unused_passes(connection, player_id)


def remove_player(connection: Connection, player_id: str) -> None:
    remove_all_but(connection, player_id, "")
    players.remove(connection, player_id)


async def of_caller(runtime: Runtime, caller: Caller) -> list[Device]:
    player = caller.player
    return await runtime.db.read(partial(devices.of_player, player_id=player.id)) if player else []


async def sign_out(runtime: Runtime, caller: Caller, which: str) -> None:
    """`which` is the tag of one of the player's devices, or `others`."""
    player = require_player(caller)

    def work(connection: Connection) -> None:
        if which == "others":
            remove_all_but(connection, player.id, caller.device)
        else:
            found = devices.of_player(connection, player.id)
            devices.remove(connection, [it.digest for it in found if tag(it.digest) == which])
            devices.drop_unused_passes(connection, player.id)

    await signing_out(runtime, player.id, work)
