"""Table companions. Whoever has a companion's link may read it and act on it."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, Final

import msgspec
from cachetools import LRUCache
from msgspec import Struct

from app.companions import ledger as rules
from app.companions.ledger import BadLog, Ledger, Line, Rulebook
from app.companions.seekers import SEEKERS
from app.companions.sheet import Action, Roll
from app.companions.witch import WITCH
from app.services import limits
from app.services.core import Core
from app.services.draft import Draft
from app.services.log import Damage
from app.services.match import Caller, Match
from app.services.once import once
from app.services.refusal import Refusal
from app.storage.rows import Entry

BOOKS: Final[dict[str, Rulebook[Any]]] = {book.game: book for book in (SEEKERS, WITCH)}
MODE: Final = "companion"
ACTOR: Final = "table"
LONGEST_LOG: Final = 3000
ACTIONS: Final = limits.Rate("companion actions", 240, 0.5)
_CACHED_ENTRIES: Final = 30_000


class Companion(Struct, frozen=True):
    match: Match
    ledger: Ledger[Any]


class Clash(Exception):
    """An action was chosen without knowing of `lines`, which may be the same deed."""

    def __init__(self, lines: list[Line]) -> None:
        super().__init__("another action came first")
        self.lines = lines


_replayed: LRUCache[str, Companion] = LRUCache(_CACHED_ENTRIES, lambda held: held.match.seq)


def replay(
    match: Match, earlier: Companion | None = None
) -> tuple[Ledger[Any] | None, Damage | None]:
    """The ledger of a companion's log, going on from `earlier`; or as far as it goes, and why."""
    ledger = earlier.ledger if earlier else None
    known = len(earlier.match.entries) if earlier else 0
    for seq, entry in enumerate(match.entries[known:], known + 1):
        try:
            if entry.seq != seq:
                raise BadLog("the entry is missing")
            ledger = _after(BOOKS[match.row.game], ledger, entry)
        except (BadLog, msgspec.DecodeError) as error:
            return ledger, Damage(seq, seq, str(error))
    if ledger is None or len(match.entries) != match.seq:
        seq = len(match.entries) + 1
        return ledger, Damage(seq, seq, "the entry is missing")
    return ledger, None


def _after(book: Rulebook[Any], ledger: Ledger[Any] | None, entry: Entry) -> Ledger[Any]:
    if ledger is None:
        return rules.opened(book, entry.seq, entry.data)
    return ledger if entry.kind == "close" else ledger.then(entry.seq, entry.kind, entry.data)


def companion_of(match: Match) -> Companion:
    """Refuses a Hemloch match, and a log that does not replay."""
    if match.row.game not in BOOKS:
        raise no_such_companion()
    held = _replayed.get(match.id)
    if held and held.match.entries != match.entries[: len(held.match.entries)]:
        held = None
    ledger, damage = replay(match, held)
    if damage or ledger is None:
        raise Refusal(409, "damaged", "This companion’s log is damaged, so it cannot be shown.")
    companion = _replayed[match.id] = Companion(match, ledger)
    return companion


def no_such_companion() -> Refusal:
    return Refusal(404, "no-such-companion", "There is no companion at this address.")


async def fetch(core: Core, match_id: str) -> Companion:
    try:
        return companion_of(await core.fetch(match_id))
    except Refusal as refusal:
        raise no_such_companion() if refusal.status == 404 else refusal from None


async def create(
    core: Core, book: Rulebook[Any], setup: object, client: str, browser: Caller, key: str | None
) -> Match:
    """`key` comes with the form, so that a double click makes one companion."""

    async def attempt(_: Caller, add_receipt: Callable[[Draft], None]) -> Match:
        core.limits.spend(limits.NEW_MATCHES, client)
        draft = Draft.of_new(book.game, MODE, "playing")
        draft.name("orange", book.title)
        draft.append(rules.START, ACTOR, rules.start_payload(setup))
        add_receipt(draft)
        return await core.commit(draft)

    match, _ = await once(core, key, "companion", (book.game, setup), browser, attempt)
    return match


async def act(
    core: Core, match_id: str, seen: int, action: Action, typed: Mapping[str, Roll], client: str
) -> int:
    """Record an action chosen when the log ended at `seen`, rolling the dice not in `typed`.

    Returns its seq, or raises Clash or the rules' own Refusal. Unrelated actions since `seen`
    are no obstacle.
    """

    def decide(draft: Draft) -> None:
        ledger = _writable(draft.match)
        if lines := ledger.clashes(seen, action):
            raise Clash(lines)
        draft.append(rules.ACTION, ACTOR, ledger.act(action, typed, _roll))

    return await _change(core, match_id, decide, client)


async def undo(core: Core, match_id: str, seq: int, client: str) -> None:
    """Take back entry `seq`, which must be the latest action in force."""

    def decide(draft: Draft) -> None:
        draft.append(rules.UNDO, ACTOR, _writable(draft.match).undo(seq))

    await _change(core, match_id, decide, client)


async def _change(core: Core, match_id: str, decide: Callable[[Draft], None], client: str) -> int:
    core.limits.spend(ACTIONS, client)
    # The core retries only its own refusals on fresh data, so the rules must start from it.
    await core.fetch(match_id)
    return (await core.change(match_id, decide)).seq


def _writable(match: Match) -> Ledger[Any]:
    ledger = companion_of(match).ledger
    check_writable(match)
    return ledger


def check_writable(match: Match) -> None:
    if match.status != "playing":
        raise Refusal(409, "closed", f"This companion was closed: {match.closed_because}")
    if match.seq >= LONGEST_LOG:
        told = f"This companion’s log is full, at {LONGEST_LOG} entries. Start a new one."
        raise Refusal(409, "log-full", told)


def _roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1
