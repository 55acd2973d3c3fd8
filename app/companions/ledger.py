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

from app.companions.sheet import Action, Result, Roll, Roller, Sheet
from app.companions.values import Refusal, Ruling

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


class Line(Struct, frozen=True):
    """One entry of the log, in words."""

    seq: int
    kind: str
    result: Result
    action: Action | None = None
    undone: bool = False


class Ledger(Struct, Generic[S], frozen=True):
    """`earlier` holds, for each action in force, its seq and the state before it."""

    book: Rulebook[S]
    state: S
    lines: tuple[Line, ...]
    earlier: tuple[tuple[int, S], ...] = ()

    @property
    def undoable(self) -> Line | None:
        return self._line(self.earlier[-1][0]) if self.earlier else None

    def clashes(self, seq: int, action: Action) -> list[Line]:
        """What came after `seq` and should make whoever chose `action` back then look again."""
        return [
            line
            for line in self.lines
            if line.seq > seq
            and not line.undone
            and (
                action.overwrites
                or line.action is None
                or (type(line.action) is type(action) and line.action.subject == action.subject)
            )
        ]

    def act(self, action: Action, typed: Mapping[str, Roll], roller: Roller | None) -> Payload:
        """The payload that records `action` with every die that it uses, or a Refusal."""
        sheet = Sheet(typed, roller)
        action.apply(self.state, sheet)
        return _plain({"action": action, "dice": sheet.used})

    def undo(self, seq: int) -> Payload:
        """The payload that takes back entry `seq`, or a Refusal."""
        if not self.earlier:
            raise Refusal("Undo", "There is nothing to undo.")
        if seq != self.earlier[-1][0]:
            raise Refusal("Undo", "Only the latest action can be undone, and that has changed.")
        return {"seq": seq}

    def then(self, seq: int, kind: str, payload: Payload) -> "Ledger[S]":
        """The ledger after one more stored entry."""
        try:
            if kind == ACTION:
                return self._acted(seq, msgspec.convert(payload, _Acted))
            if kind == UNDO:
                return self._undone(seq, msgspec.convert(payload, _Undo).seq)
        except (Refusal, msgspec.ValidationError) as error:
            raise BadLog(str(error)) from error
        raise BadLog(f"no entry of the kind “{kind}” can stand here")

    def _acted(self, seq: int, entry: _Acted) -> "Ledger[S]":
        action: Action = msgspec.convert(entry.action, self.book.actions)
        sheet = Sheet(entry.dice)
        state = action.apply(self.state, sheet)
        if spare := entry.dice.keys() - sheet.used.keys():
            raise BadLog(f"the roll “{min(spare)}” is not used")
        line = Line(seq, ACTION, sheet.result(), action)
        return Ledger(self.book, state, (*self.lines, line), (*self.earlier, (seq, self.state)))

    def _undone(self, seq: int, target: int) -> "Ledger[S]":
        self.undo(target)
        taken = self._line(target)
        lines = [replace(line, undone=True) if line is taken else line for line in self.lines]
        lines.append(Line(seq, UNDO, Result(f"Undone: {taken.result.headline}")))
        return Ledger(self.book, self.earlier[-1][1], tuple(lines), self.earlier[:-1])

    def _line(self, seq: int) -> Line:
        return next(line for line in reversed(self.lines) if line.seq == seq)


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
    return Ledger(book, state, (Line(seq, START, sheet.result()),))


def _plain(payload: Payload) -> Payload:
    """As it will be read back from storage, where a tuple has become a list."""
    return msgspec.json.decode(msgspec.json.encode(payload), type=dict[str, Any])
