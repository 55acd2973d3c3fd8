"""Recognising a signed-in device, transferring its seats to its player, and signing it out."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.clock import HOUR
from hemloch.model.credentials import Caller, Credential, CredentialKind, derive_secret, digest, tag
from hemloch.model.ending import Status
from hemloch.model.guards import require_player
from hemloch.model.player import MAX_DEVICES_PER_PLAYER, TOKEN_PREFIX, Device, Player
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.model.webhooks import WebhookState
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_secret
from hemloch.runtime.topics import league_topic
from hemloch.services.players import bulk_edit, streaks
from hemloch.storage import devices, eligibility, leagues, players, seats, subscriptions, webhooks
from hemloch.storage.bulk_edit import edit_matches
from hemloch.storage.deletions import DeletionKind, record_deletion
from hemloch.storage.editor import sets
from hemloch.storage.matches import Conflict
from hemloch.text import tidy

_AGENT_LENGTH: Final = 300
_DEVICE_KINDS: Final = (CredentialKind.BROWSER, CredentialKind.TOKEN)


class NewDevice(NamedTuple):
    """A device that is signing in. A program has no `browser`, and so no `agent`.

    `key` comes with a form. Secrets are derived from it, so a form sent twice gives the same ones.
    """

    client: str
    browser: Caller | None = None
    agent: str = ""
    key: str = ""

    def secret_for(self, purpose: str) -> str:
        if self.browser and not self.browser.secret:
            raise Refusal("no-cookie")
        if self.browser and self.key:
            return derive_secret(self.browser.secret, f"{purpose} {self.key}")
        return new_secret()

    def session(self, player_id: str) -> str:
        """The secret that the device will be known by."""
        return ("" if self.browser else TOKEN_PREFIX) + self.secret_for(f"session {player_id}")

    def require_no_name(self) -> None:
        if self.browser and self.browser.name:
            raise Refusal("signed-in", name=self.browser.name)


def add_device(connection: Connection, player: Player, who: NewDevice, session: str) -> None:
    """Store the device. Its seats move at its first request, which proves it got the secret."""
    for suspended in eligibility.ineligible(connection, [player.id]).values():
        raise Refusal("suspended" if suspended else "signed-out")
    browser, at = who.browser, now()
    was = browser.player if browser else None
    absorbs = was.id if was and not was.name and was.id != player.id else None
    agent = tidy(who.agent[:_AGENT_LENGTH]) if browser else None
    devices.add(connection, Device(digest(session), player.id, agent, not browser, absorbs, at, at))
    if browser:
        subscriptions.transfer(connection, browser.device or browser.digest, digest(session))
    if browser and was and (absorbs or was.id == player.id):
        webhooks.transfer(connection, was.id, browser.device, digest(session))
    if browser and was and not absorbs and browser.device != digest(session):
        devices.remove(connection, [browser.device])


async def recognise(runtime: Runtime, caller: Caller, session: str) -> Caller:
    """The caller with their player, if the session is a signed-in device's."""
    found = await runtime.db.read(devices.find, digest(session))
    if not found or found[1].suspended:
        return caller
    device, player = found
    caller = replace(caller, player=player, device=device.digest)
    note_seen = partial(devices.mark_seen, digest=device.digest, at=now())
    if not device.settled:
        await _transfer_seats(runtime, caller, device.absorbs)
        await runtime.db.write(note_seen)
    elif now() - device.seen_at > HOUR:
        with suppress(Unavailable):
            await runtime.db.write(note_seen)
    return caller


async def _transfer_seats(runtime: Runtime, caller: Caller, guest_id: str | None) -> None:
    """Move the seats, sets, streak, leagues and webhook of the browser and any absorbed guest.

    A seat stays where it is if the player has the other one, or another player has this one. All
    card sets move, even past the limit on their number.
    """
    old_owners = [Caller(CredentialKind.PLAYER, digest=guest_id)] if guest_id else []
    old_owners.append(Caller(CredentialKind.BROWSER, digest=caller.digest))

    def find(connection: Connection) -> list[str]:
        unnamed = seats.played_as_guest(connection, caller.owner) if caller.name else ()
        return list({*unnamed, *(id_ for it in old_owners for id_ in seats.ids(connection, it))})

    def decide(change: Change) -> None:
        match = change.before
        held = [it for it in map(match.credential, [caller.owner, *old_owners]) if it]
        allowed = None, guest_id, caller.owner.digest
        free = [it for it in held if match.player_at(it.seat) in allowed]
        if free:
            change.revoke(lambda it: it in free and it.seat == free[0].seat)
            change.grant_seat(caller, free[0].seat)
            # The invite that was sent stays good, but only its own browser can work it out.
            if match.status == Status.WAITING and not match.challenged:
                change.grant(match.derive_invite(caller), "blue")

    def require_no_seats(connection: Connection) -> None:
        if seats.ids(connection, old_owners[0]):
            raise Conflict

    def hand_over(connection: Connection) -> None:
        owners = [it.digest for it in old_owners]
        sets.transfer(connection, owners, caller.owner.digest)
        if guest_id:
            streaks.inherit(connection, caller.owner.digest, guest_id)
            webhooks.inherit(connection, caller.owner.digest, guest_id)
        record_deletion(connection, DeletionKind.HOLDER, *owners, heir=caller.owner.digest)

    def hand_over_leagues(connection: Connection) -> list[str]:
        ids = leagues.hand_over(connection, guest_id or "", caller.owner.digest)
        runtime.db.notices.send(connection, [f"league {it}" for it in ids])
        return ids

    await runtime.db.write(hand_over)
    # Before the seats are listed, so that no later round seats the guest.
    for league_id in await runtime.db.write(hand_over_leagues) if guest_id else ():
        runtime.topics.wake(league_topic(league_id))
    await bulk_edit.change_each(runtime, await runtime.db.read(find), decide)
    await bulk_edit.mute_blocked(runtime, caller.owner.digest)
    if guest_id:
        with suppress(Conflict):
            await sign_out_devices(runtime, guest_id, require_no_seats, all_but(), deleting=True)


class DeviceFilter(NamedTuple):
    """Which devices to sign out: those with these `tags`, or with `others` all the rest."""

    tags: Collection[str] = ()
    others: bool = False

    def selects(self, digest: str) -> bool:
        return (tag(digest) in self.tags) != self.others


def all_but(*digests: str) -> DeviceFilter:
    return DeviceFilter([tag(it) for it in digests], others=True)


async def sign_out_devices(
    runtime: Runtime,
    player_id: str,
    work: Callable[[Connection], object] = lambda connection: None,
    who: DeviceFilter | None = None,
    deleting: bool = False,
) -> None:
    """The one way to sign a player's devices out, in one transaction with `work`.

    A browser or a token that shares one of the player's seats counts as a device. Unused links go
    too, as they would let one back in. The player's streams end even if no device is chosen, as
    `work` may sign a browser in as another. When `deleting`, the player goes with their devices.
    """

    def transaction(connection: Connection) -> list[Change]:
        eligibility.lock_player(connection, player_id)
        work(connection)
        changes = _remove(connection, player_id, who) if who else []
        if deleting:
            players.remove(connection, player_id)
        runtime.db.notices.send(connection, [f"signed-out {player_id}"])
        return changes

    await bulk_edit.write(runtime, transaction)
    runtime.topics.end_for_player(player_id)


def _remove(connection: Connection, player_id: str, who: DeviceFilter) -> list[Change]:
    def is_revoked(held: Credential) -> bool:
        is_selected = held.kind in _DEVICE_KINDS and who.selects(held.digest)
        return is_selected or held.kind == CredentialKind.LINK

    def unseat(change: Change) -> None:
        seat = change.before.seat_held_by(Caller(CredentialKind.PLAYER, digest=player_id))
        change.revoke(lambda held: held.seat == seat and is_revoked(held))

    found = devices.of_player(connection, player_id)
    devices.remove(connection, [it.digest for it in found if who.selects(it.digest)])
    devices.drop_unused_links(connection, player_id)
    if who.others:
        record_deletion(connection, DeletionKind.OTHER_DEVICES, player_id)
        # Whoever is being shut out may have pointed it at themselves.
        if (webhook := webhooks.of_player(connection, player_id)) and who.selects(webhook.device):
            webhooks.set_state(connection, webhook.id, WebhookState.SIGNED_OUT, 0)
    shared = {it.match_id for it in seats.sharers(connection, player_id) if is_revoked(it)}
    return edit_matches(connection, sorted(shared), unseat)


async def list_own(runtime: Runtime, caller: Caller) -> list[Device]:
    player = caller.player
    return await runtime.db.read(devices.of_player, player.id) if player else []


async def seat_sharers_of(runtime: Runtime, player: Player | None) -> list[Credential]:
    """The browsers and tokens that hold one of the player's seats without being signed in, each
    once, and the latest first."""
    if not player:
        return []
    found = await runtime.db.read(seats.sharers, player.id)
    first_grants = {it.digest: it for it in found if it.kind in _DEVICE_KINDS}
    return list(first_grants.values())[:MAX_DEVICES_PER_PLAYER]


async def sign_out(runtime: Runtime, caller: Caller, which: str) -> None:
    """`which` is the tag of one of the player's devices, or `others`."""
    who = all_but(caller.device) if which == "others" else DeviceFilter([which])
    await sign_out_devices(runtime, require_player(caller).id, who=who)
