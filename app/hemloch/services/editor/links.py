"""Withdrawing a set's share link, and making another."""

import secrets

from hemloch.model.credentials import Caller
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime
from hemloch.services.editor import sets
from hemloch.storage.editor import sets as stored


async def withdraw(runtime: Runtime, set_id: str, caller: Caller, link: str) -> None:
    """`link` is the one that the owner saw, so a stale page cannot withdraw a later one."""
    if (await sets.require_own(runtime, set_id, caller)).link == link:
        await runtime.db.write(stored.withdraw_link, set_id, link)


async def renew(runtime: Runtime, set_id: str, caller: Caller, client: str) -> None:
    """A set that has a link keeps it."""
    if not (await sets.require_own(runtime, set_id, caller)).link:
        runtime.limits.spend(limits.NEW_SETS, client)
        await runtime.db.write(stored.give_link, set_id, secrets.token_hex(8))
