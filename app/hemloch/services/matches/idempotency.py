"""Creating and joining at most once for each `Idempotency-Key`.

Tokens are stored only as hashes, so a repeated answer cannot be read back. Instead the token is
derived from the key, which is not stored either, and a random salt, which is.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

import msgspec

from hemloch.model.change import Change
from hemloch.model.credentials import Caller, Proof, derive, digest
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_secret
from hemloch.storage import idempotency
from hemloch.storage.matches import Conflict

KEY_LENGTH: Final = 255
_HONOURED_MS: Final = 24 * 3600 * 1000

Attempt = Callable[[Caller, Callable[[Change], None]], Awaitable[Match]]
"""Seats the caller, passing its change to the second argument so that a receipt goes with it."""


async def at_most_once(
    runtime: Runtime,
    key: str | None,
    scope: str,
    asked: object,
    browser: Caller | None,
    do: Attempt,
) -> tuple[Match, Caller]:
    """The match, and who is seated there: `browser`, or else the holder of a new token.

    A player's token counts as a `browser`.
    """
    if not key:
        caller = browser or Caller.holding(Proof.TOKEN, new_secret())
        return await do(caller, lambda change: None), caller
    if len(key) > KEY_LENGTH:
        raise Refusal("too-long/key", most=KEY_LENGTH)

    # A form's key only guards against a double click, so other contents make another request.
    request = derive(key, msgspec.json.encode(asked).decode())
    form = request if browser and browser.kind == Proof.BROWSER else ""
    stored_as = digest(f"{scope} {key} {browser.digest + form if browser else ''}")
    since = now() - _HONOURED_MS

    def holder(salt: str) -> Caller:
        return browser or Caller.holding(Proof.TOKEN, derive(key, salt))

    async def earlier() -> tuple[Match, Caller] | None:
        receipt = await runtime.db.read(lambda c: idempotency.find(c, stored_as, since))
        if receipt is None:
            return None
        if receipt.request != request:
            raise Refusal("key-reused")
        return await runtime.matches.fetch(receipt.match_id), holder(receipt.salt)

    def add_receipt(change: Change) -> None:
        receipt = idempotency.Receipt(stored_as, change.after.id, request, salt, change.at)
        change.also(partial(idempotency.keep, receipt=receipt, since=since))

    if answer := await earlier():
        return answer
    salt = new_secret()
    try:
        return await do(holder(salt), add_receipt), holder(salt)
    except (Conflict, Refusal):
        if answer := await earlier():
            return answer
        raise
