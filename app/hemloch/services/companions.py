"""Table companions. Whoever has a companion's link may read it and act on it."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, Final

from hemloch.companions import ledger as rules
from hemloch.companions.ledger import Deed, Ledger, Rulebook
from hemloch.companions.sheet import Action, Roll
from hemloch.model.change import Change
from hemloch.model.companion import Companion, require_companion, require_writable
from hemloch.model.credentials import Caller
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime
from hemloch.services.matches.idempotency import at_most_once
from hemloch.services.matches.seating import creation

ACTOR: Final = "table"


class Clash(Exception):
    """An action was chosen without knowing of `deeds`, one of which it may repeat."""

    def __init__(self, deeds: list[Deed]) -> None:
        super().__init__("another action came first")
        self.deeds = deeds


async def fetch(runtime: Runtime, match_id: str) -> Companion:
    try:
        match = await runtime.matches.fetch(match_id)
    except Refusal:
        raise Refusal("no-such-companion") from None
    return require_companion(match)


async def create(
    runtime: Runtime,
    book: Rulebook[Any],
    setup: object,
    client: str,
    browser: Caller,
    key: str | None,
) -> Match:
    """`key` comes with the form, so that a double click makes one companion."""

    async def attempt(_: Caller, add_receipt: Callable[[Change], None]) -> Match:
        runtime.limits.spend(limits.NEW_MATCHES, client)
        change = creation(book.game, Mode.COMPANION)
        change.name(book.title)
        change.append(rules.START, ACTOR, rules.start_payload(setup))
        add_receipt(change)
        return await runtime.matches.commit(change)

    return (await at_most_once(runtime, key, "companion", (book.game, setup), browser, attempt))[0]


async def act(
    runtime: Runtime,
    match_id: str,
    seen: int,
    action: Action,
    typed: Mapping[str, Roll],
    client: str,
) -> int:
    """Record an action chosen when the log ended at `seen`, rolling the dice not in `typed`.

    Returns its seq, or raises Clash or Forbidden. Unrelated actions since `seen` are no obstacle.
    """

    def payload(ledger: Ledger[Any]) -> object:
        if deeds := ledger.clashes(seen, action):
            raise Clash(deeds)
        return ledger.act(action, typed, lambda sides: secrets.randbelow(sides) + 1)

    return await _append(runtime, match_id, rules.ACTION, payload, client)


async def undo(runtime: Runtime, match_id: str, seq: int, client: str) -> None:
    """Take back entry `seq`, which must be the latest action in force."""
    await _append(runtime, match_id, rules.UNDO, lambda ledger: ledger.undo(seq), client)


async def _append(
    runtime: Runtime,
    match_id: str,
    kind: str,
    payload: Callable[[Ledger[Any]], object],
    client: str,
) -> int:
    def decide(change: Change) -> None:
        ledger = require_companion(change.before).ledger
        require_writable(change.before)
        change.append(kind, ACTOR, payload(ledger))

    runtime.limits.spend(limits.COMPANION_ACTIONS, client)
    # Only a Refusal is tried again on fresh data, so the companion's rules must start from it.
    await runtime.matches.fetch(match_id)
    return (await runtime.matches.change(match_id, decide)).seq
