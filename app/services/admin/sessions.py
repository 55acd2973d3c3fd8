"""Signing in and out with the admin token."""

from functools import partial
from typing import Final

from sqlalchemy import Connection

from app.services import keys, limits
from app.services.admin.audit import line
from app.services.core import Core
from app.services.match import Caller
from app.services.refusal import Refusal
from app.storage import audit, sessions

SESSION_SECONDS: Final = 12 * 3600


async def sign_in(core: Core, token: str, address: str) -> str:
    """The new session's secret."""
    # Refusing before the comparison keeps a right guess from looking different to a wrong one.
    if core.limits.wait(limits.ADMIN_SIGN_INS, address):
        core.limits.spend(limits.ADMIN_SIGN_INS, address)
    if not core.is_admin(Caller.holding("token", token.strip())):
        core.limits.spend(limits.ADMIN_SIGN_INS, address)
        raise Refusal(401, "wrong-admin-token", "That is not the admin token.")
    secret, now = keys.new_secret(), keys.now()

    def work(connection: Connection) -> None:
        sessions.begin(connection, _digest(core, secret), now, now + 1000 * SESSION_SECONDS)
        audit.add(connection, line("sign-in", None, "", address))

    await core.db.write(work)
    return secret


async def is_signed_in(core: Core, secret: str) -> bool:
    live = partial(sessions.is_live, digest=_digest(core, secret), now=keys.now())
    return bool(secret) and await core.db.read(live)


async def sign_out(core: Core, secret: str, address: str) -> None:
    def work(connection: Connection) -> None:
        if sessions.end(connection, _digest(core, secret)):
            audit.add(connection, line("sign-out", None, "", address))

    await core.db.write(work)


def _digest(core: Core, secret: str) -> str:
    """The token is mixed in, so that changing it ends every session."""
    return keys.digest(keys.derive(core.settings.admin_token, f"session {keys.digest(secret)}"))
