"""Single-use links that sign a browser in: a player's device link, or the admin's recovery link."""

from functools import partial

from sqlalchemy import Connection

from hemloch.model.credentials import Caller, derive_secret, digest, link_safe
from hemloch.model.player import DeviceLink, LinkPurpose, Player
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.players.accounts import SignIn, add_guest, reset_login
from hemloch.services.players.devices import NewDevice, add_device
from hemloch.storage import devices, players
from hemloch.text import link_candidates


def _secret(browser: Caller, at: int) -> str:
    return link_safe(derive_secret(browser.secret, f"pass {at}"))


async def issue(runtime: Runtime, browser: Caller, who: NewDevice) -> str | None:
    """Replace the device link. A browser with no player becomes a guest: returns its session."""
    session = None if browser.player else who.secret_for("guest")
    if session:
        runtime.limits.spend(limits.NEW_PLAYERS, who.client)

    def work(connection: Connection) -> None:
        player, at = browser.player or add_guest(connection, who, session or ""), now()
        issued = DeviceLink(player.id, LinkPurpose.DEVICE, digest(_secret(browser, at)), None, at)
        devices.save_link(connection, issued)

    await runtime.db.write(work)
    return session


async def unused_secret(runtime: Runtime, browser: Caller) -> str | None:
    """The secret of the link that this browser issued, while it is valid."""
    if not browser.player:
        return None
    found = await runtime.db.read(devices.link_of, browser.player.id, LinkPurpose.DEVICE)
    if found and found.is_valid(now()):
        secret = _secret(browser, found.at)
        return secret if digest(secret) == found.digest else None
    return None


async def require_link(
    runtime: Runtime, secret: str, purpose: LinkPurpose, who: NewDevice
) -> tuple[DeviceLink, Player]:
    digests = [digest(each) for each in link_candidates(secret)]

    def read(connection: Connection) -> tuple[DeviceLink, Player]:
        found = devices.find_link(connection, digests, purpose)
        if not found or not (player := players.with_id(connection, found.player_id)):
            raise Refusal("wrong-link/pass")
        again = who.browser and who.browser.secret and found.used_by
        device = digest(_keyed_by(who, found).session(player.id)) if again else ""
        if not found.is_valid(now(), device):
            raise Refusal("wrong-link/pass")
        return found, player

    return await runtime.db.read(read)


def _keyed_by(who: NewDevice, used: DeviceLink) -> NewDevice:
    """Derives the secrets from the link, so that a browser which resends it gets the same ones."""
    return who._replace(key=used.digest)


def _use(connection: Connection, used: DeviceLink, who: NewDevice) -> None:
    if not devices.use_link(connection, used.digest, digest(who.session(used.player_id))):
        raise Refusal("wrong-link/pass")


async def link_device(runtime: Runtime, secret: str, who: NewDevice) -> SignIn | None:
    """None if the browser is that player's already; the link then stays good."""
    found, player = await require_link(runtime, secret, LinkPurpose.DEVICE, who)
    if who.browser and who.browser.owner.digest == player.id:
        return None
    who.require_no_name()
    who = _keyed_by(who, found)

    def work(connection: Connection) -> None:
        _use(connection, found, who)
        add_device(connection, player, who, who.session(player.id))

    await runtime.db.write(work)
    return SignIn(player, who.session(player.id))


async def recover(runtime: Runtime, secret: str, password: str, who: NewDevice) -> SignIn:
    found, player = await require_link(runtime, secret, LinkPurpose.RECOVERY, who)
    who = _keyed_by(who, found)
    return await reset_login(runtime, player, password, who, partial(_use, used=found, who=who))
