"""A companion's state, as a fold over its append-only log.

The payloads, by the entry's kind:

    start   {"rules": 1, "setup": {...}}
    action  {"action": {"do": TAG, ...}, "dice": {KEY: {"faces": [...], "by": "app" or "table"}}}
    undo    {"seq": N}, the action taken back
"""

from collections.abc import Callable, Mapping
from typing import Any, Final, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hemloch.companions.sheet import Action, Outcome, Roll, Roller, Sheet
from hemloch.companions.values import Forbidden, Ruling

RULES_VERSION: Final = 1
START: Final = "start"
ACTION: Final = "action"
UNDO: Final = "undo"

S = TypeVar("S")
Payload: TypeAlias = dict[str, Any]


class Rulebook(Struct, Generic[S], frozen=True):
    """`setup` and `actions` are the types that the stored payloads are read as."""

    game: str
    title: str
    base_game: str
    setup: type
    actions: Any
    begin: Callable[[Any, Sheet], S]
    left_to_players: tuple[str, ...]
    rulings: tuple[Ruling, ...]


class BadLog(Exception):
    """A stored entry that these rules cannot replay."""


class _Start(Struct, forbid_unknown_fields=True):
    rules: int
    setup: Payload


class _Acted(Struct, forbid_unknown_fields=True):
    action: Payload
    dice: dict[str, Roll]


class _Undo(Struct, forbid_unknown_fields=True):
    seq: int


class Deed(Struct, frozen=True):
    """One entry of the log, in words."""

    seq: int
    kind: str
    outcome: Outcome
    action: Action | None = None
    undone: bool = False


class Ledger(Struct, Generic[S], frozen=True):
    """`earlier` holds, for each action in force, its seq and the state before it."""

    book: Rulebook[S]
    state: S
    deeds: tuple[Deed, ...]
    earlier: tuple[tuple[int, S], ...] = ()

    @property
    def undoable(self) -> Deed | None:
        return self._deed(self.earlier[-1][0]) if self.earlier else None

    def clashes(self, seq: int, action: Action) -> list[Deed]:
        """What came after `seq` and should make whoever chose `action` back then look again."""
        return [
            deed
            for deed in self.deeds
            if deed.seq > seq
            and not deed.undone
            and (
                action.overwrites
                or deed.action is None
                or (type(deed.action) is type(action) and deed.action.subject == action.subject)
            )
        ]

    def act(self, action: Action, typed: Mapping[str, Roll], roller: Roller | None) -> Payload:
        """The payload that records `action` with every die that it uses, or a Forbidden."""
        sheet = Sheet(typed, roller)
        action.apply(self.state, sheet)
        return _plain({"action": action, "dice": sheet.used})

    def undo(self, seq: int) -> Payload:
        """The payload that takes back entry `seq`, or a Forbidden."""
        if not self.earlier:
            raise Forbidden("Undo", "There is nothing to undo.")
        if seq != self.earlier[-1][0]:
            raise Forbidden("Undo", "Only the latest action can be undone, and that has changed.")
        return {"seq": seq}

    def then(self, seq: int, kind: str, payload: Payload) -> "Ledger[S]":
        """The ledger after one more stored entry."""
        try:
            if kind == ACTION:
                return self._acted(seq, msgspec.convert(payload, _Acted))
            if kind == UNDO:
                return self._undone(seq, msgspec.convert(payload, _Undo).seq)
        except (Forbidden, msgspec.ValidationError) as error:
            raise BadLog(str(error)) from error
        raise BadLog(f"no entry of the kind “{kind}” can stand here")

    def _acted(self, seq: int, entry: _Acted) -> "Ledger[S]":
        action: Action = msgspec.convert(entry.action, self.book.actions)
        sheet = Sheet(entry.dice)
        state = action.apply(self.state, sheet)
        if spare := entry.dice.keys() - sheet.used.keys():
            raise BadLog(f"the roll “{min(spare)}” is not used")
        deed = Deed(seq, ACTION, sheet.outcome(), action)
        return Ledger(self.book, state, (*self.deeds, deed), (*self.earlier, (seq, self.state)))

    def _undone(self, seq: int, target: int) -> "Ledger[S]":
        self.undo(target)
        taken = self._deed(target)
        deeds = [replace(deed, undone=True) if deed is taken else deed for deed in self.deeds]
        deeds.append(Deed(seq, UNDO, Outcome(f"Undone: {taken.outcome.headline}")))
        return Ledger(self.book, self.earlier[-1][1], tuple(deeds), self.earlier[:-1])

    def _deed(self, seq: int) -> Deed:
        return next(deed for deed in reversed(self.deeds) if deed.seq == seq)


def start_payload(setup: object) -> Payload:
    return _plain({"rules": RULES_VERSION, "setup": setup})


def opened(book: Rulebook[S], seq: int, payload: Payload) -> Ledger[S]:
    """The ledger after its start entry."""
    sheet = Sheet({})
    try:
        start = msgspec.convert(payload, _Start)
        if start.rules != RULES_VERSION:
            raise BadLog(f"rules version {start.rules} is unknown to this release")
        state = book.begin(msgspec.convert(start.setup, book.setup), sheet)
    except msgspec.ValidationError as error:
        raise BadLog(str(error)) from error
    return Ledger(book, state, (Deed(seq, START, sheet.outcome()),))


def _plain(payload: Payload) -> Payload:
    """As it will be read back from storage, where a tuple has become a list."""
    return msgspec.json.decode(msgspec.json.encode(payload), type=dict[str, Any])
