"""Creating and joining at most once for each `Idempotency-Key`.

Tokens are stored only as hashes, so a repeated answer cannot be read back. Instead the token is
derived from the key, which is not stored either, and a random salt, which is.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

import msgspec

from app.services import keys
from app.services.core import Core
from app.services.draft import Draft
from app.services.match import Caller, Match
from app.services.refusal import Refusal
from app.storage import idempotency
from app.storage.matches import Conflict

KEY_LENGTH: Final = 255
_HONOURED_MS: Final = 24 * 3600 * 1000

Attempt = Callable[[Caller, Callable[[Draft], None]], Awaitable[Match]]
"""Seats the caller, passing its draft to the second argument so that a receipt goes with it."""


async def once(
    core: Core, key: str | None, scope: str, request: object, browser: Caller | None, do: Attempt
) -> tuple[Match, Caller]:
    """The match, and who is seated there: `browser`, or else the holder of a new token."""
    if not key:
        caller = browser or Caller.holding("token", keys.new_secret())
        return await do(caller, lambda draft: None), caller
    if len(key) > KEY_LENGTH:
        raise Refusal(422, "too-long", f"An Idempotency-Key has at most {KEY_LENGTH} characters.")

    # A form's key only guards against a double click, so other contents make another request.
    asked = keys.derive(key, msgspec.json.encode(request).decode())
    digest = keys.digest(f"{scope} {key} {browser.digest + asked if browser else ''}")
    since = keys.now() - _HONOURED_MS

    def holder(salt: str) -> Caller:
        return browser or Caller.holding("token", keys.derive(key, salt))

    async def earlier() -> tuple[Match, Caller] | None:
        receipt = await core.db.read(lambda c: idempotency.find(c, digest, since))
        if receipt is None:
            return None
        if receipt.request != asked:
            raise Refusal(422, "key-reused", "That Idempotency-Key was used for another request.")
        return await core.fetch(receipt.match_id), holder(receipt.salt)

    def add_receipt(draft: Draft) -> None:
        receipt = idempotency.Receipt(digest, draft.row.id, asked, salt, draft.at)
        draft.also(partial(idempotency.keep, receipt=receipt, since=since))

    if answer := await earlier():
        return answer
    salt = keys.new_secret()
    try:
        return await do(holder(salt), add_receipt), holder(salt)
    except (Conflict, Refusal):
        if answer := await earlier():
            return answer
        raise
