"""Taking a name, signing in with it, and getting back in."""

import base64
import hmac
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.formats.bot_mark import marked
from hemloch.model.credentials import Caller, derive_secret, digest
from hemloch.model.guards import require_player
from hemloch.model.names import clean_player_name
from hemloch.model.player import Login, Player
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import NAME_LENGTH
from hemloch.runtime import limits, passwords
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_id, new_secret
from hemloch.services.players.devices import NewDevice, add_device, all_but, sign_out_devices
from hemloch.storage import devices, eligibility, invitations, players
from hemloch.storage.matches import Conflict
from hemloch.text import link_candidates, tidy


class SignIn(NamedTuple):
    """`session` is the device's secret. `code` is a new recovery code, which is not stored."""

    player: Player
    session: str
    code: str = ""


def new_player(bot: bool = False) -> Player:
    return Player(new_id(), None, new_secret(), now(), bot=bot)


def add_guest(connection: Connection, who: NewDevice, session: str) -> Player:
    """Make a browser a player with no name. A form that is sent again finds the same one."""
    if earlier := devices.find(connection, digest(session)):
        return earlier[1]
    players.add(connection, player := new_player())
    add_device(connection, player, who, session)
    return player


async def find(runtime: Runtime, name: str, or_nearly: bool = False) -> Login | None:
    """The login for this name, ignoring case and look-alike letters. `or_nearly` also accepts a
    near spelling that no player has; use it only where a password or code is checked too.
    """
    typed = tidy(name[: 4 * NAME_LENGTH])
    return await runtime.db.read(players.find_by_name, typed, or_nearly)


async def require_by_name(runtime: Runtime, name: str) -> Player:
    if login := await find(runtime, name):
        return login.player
    raise Refusal("no-such-player/name", name=name)


async def require_invitation(runtime: Runtime, invitation: str) -> list[str]:
    """The digests that the invitation may be stored under; none if registration is open."""
    if not runtime.settings.invited_only:
        return []
    if not invitation.strip():
        raise Refusal("no-invitation")
    digests = [digest(each) for each in link_candidates(invitation)]
    if not await runtime.db.read(invitations.is_valid, digests, now()):
        raise Refusal("no-invitation/used")
    return digests


async def register(
    runtime: Runtime,
    typed: str,
    password: str,
    who: NewDevice,
    invitation: str = "",
    bot: bool = False,
) -> SignIn:
    """A guest who has linked devices stays signed in on them all. Only a new player is a `bot`."""
    name, code = clean_player_name(typed), _new_code(who)
    if not await find(runtime, name):
        who.require_no_name()
        invited = await require_invitation(runtime, invitation)
        with runtime.limits.spending(limits.NEW_PLAYERS, who.client):
            secrets = {"password": await passwords.hash_of(password), "recovery": _digest(code)}
        guest = who.browser.player if who.browser else None
        player = guest or new_player(bot)
        session = who.session(player.id)

        def work(connection: Connection) -> None:
            if not guest:
                players.add(connection, player)
            if not players.give_name(connection, player.id, name):
                raise Conflict
            if invited and not invitations.use(connection, invited, now()):
                raise Refusal("no-invitation/used")
            players.set_secrets(connection, player.id, **secrets)
            add_device(connection, player, who, session)

        try:
            await sign_out_devices(runtime, player.id, work)
            return SignIn(replace(player, name=marked(name) if player.bot else name), session, code)
        except (Conflict, Refusal) as error:
            if isinstance(error, Refusal) and error.why != "name-taken":
                raise
    # The same form, sent again, gives the same code.
    login = await find(runtime, name)
    if not login or login.recovery != _digest(code):
        raise Refusal("name-taken")
    return (await sign_in(runtime, name, password, who))._replace(code=code)


async def sign_in(
    runtime: Runtime, name: str, password: str, who: NewDevice, known: str = ""
) -> SignIn:
    """`known` is the browser's `known_browser_token`, if it has one."""
    login = await find(runtime, name, or_nearly=True)
    with _guess_limit(runtime, login, who, known):
        if not login or not await passwords.verify(password, login.password):
            raise Refusal("wrong-password")
    player, session = login.player, who.session(login.player.id)

    def work(connection: Connection) -> None:
        eligibility.lock_player(connection, player.id)
        if players.find_by_name(connection, player.name or "") != login:
            raise Refusal("wrong-password")  # it was changed while it was being checked
        add_device(connection, player, who, session)

    was = who.browser and who.browser.player
    await (sign_out_devices(runtime, was.id, work) if was else runtime.db.write(work))
    return SignIn(player, session)


def known_browser_token(player: Player, browser: Caller) -> str:
    """Proves that the player has signed in from this browser before, and grants nothing else."""
    return derive_secret(player.secret, f"known {browser.digest}")


@contextmanager
def _guess_limit(
    runtime: Runtime, login: Login | None, who: NewDevice, known: str
) -> Iterator[None]:
    """Count a wrong guess against its address, never against the name alone. A browser that has
    signed in before counts by itself, so not even a stranger at its address can lock it out."""
    player_id = login.player.id if login else ""
    buckets = [
        (limits.SIGN_INS_PER_NAME, f"{who.client} {player_id}"),
        (limits.SIGN_INS, who.client),
    ]
    if login and who.browser and known == known_browser_token(login.player, who.browser):
        buckets = [(limits.SIGN_INS_PER_NAME, known)]
    for bucket in buckets:
        runtime.limits.require(*bucket)
    for bucket in buckets:
        runtime.limits.charge(*bucket)
    yield
    for bucket in buckets:
        runtime.limits.refund(*bucket)


async def require_password(runtime: Runtime, caller: Caller, password: str) -> Player:
    """Check the password again, for actions that a stranger at a signed-in device must not take."""
    player = require_player(caller)
    runtime.limits.spend(limits.SIGN_INS_PER_NAME, caller.device)
    login = await find(runtime, player.name) if player.name else None
    if not login or not await passwords.verify(password, login.password):
        raise Refusal("wrong-password/own")
    runtime.limits.refund(limits.SIGN_INS_PER_NAME, caller.device)
    return player


async def change_password(runtime: Runtime, caller: Caller, old: str, new: str) -> None:
    """It signs out every other device. Sending it twice does no harm."""
    try:
        player = await require_password(runtime, caller, old)
    except Refusal:
        player = await require_password(runtime, caller, new)
    hashed = await passwords.hash_of(new)
    work = partial(players.set_secrets, player_id=player.id, password=hashed)
    await sign_out_devices(runtime, player.id, work, all_but(caller.device))


async def renew_code(runtime: Runtime, caller: Caller, password: str, who: NewDevice) -> str:
    player, code = await require_password(runtime, caller, password), _new_code(who)
    await runtime.db.write(players.set_secrets, player.id, recovery=_digest(code))
    return code


async def is_recovery_code(runtime: Runtime, caller: Caller, code: str) -> bool:
    login = await find(runtime, caller.name) if caller.name else None
    return bool(login and login.recovery == _digest(code))


async def recover(
    runtime: Runtime, name: str, code: str, password: str, who: NewDevice, known: str = ""
) -> SignIn:
    login = await find(runtime, name, or_nearly=True)
    with _guess_limit(runtime, login, who, known):
        # The new code is there already if this very form was sent before.
        codes = _digest(code), _digest(_new_code(who))
        if not login or not any(hmac.compare_digest(login.recovery, it) for it in codes):
            raise Refusal("wrong-code")
    return await reset_login(runtime, login.player, password, who)


async def reset_login(
    runtime: Runtime,
    player: Player,
    password: str,
    who: NewDevice,
    also: Callable[[Connection], object] = lambda connection: None,
) -> SignIn:
    """Set a new password and recovery code, and sign out every other device."""
    hashed = await passwords.hash_of(password)
    code, session = _new_code(who), who.session(player.id)

    def work(connection: Connection) -> None:
        also(connection)
        players.set_secrets(connection, player.id, password=hashed, recovery=_digest(code))
        add_device(connection, player, who, session)

    await sign_out_devices(runtime, player.id, work, all_but(digest(session)))
    return SignIn(player, session, code)


def _new_code(who: NewDevice) -> str:
    """Twenty letters and digits, or 100 bits, in fours."""
    code = base64.b32encode(bytes.fromhex(digest(who.secret_for("recovery")))).decode()
    return "-".join(code[start : start + 4] for start in range(0, 20, 4))


def _digest(code: str) -> str:
    """As it may be typed: in any case, with any spacing, and with 0, 1 or 8 for O, I or B."""
    plain = "".join(filter(str.isalnum, code[:200])).upper()
    return digest(plain.translate(str.maketrans("018", "OIB")))
