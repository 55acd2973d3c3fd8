"""A match's log, and rebuilding the match from it.

Payloads are a stored format: add fields with defaults, and never change the meaning of one.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, Final, TypeVar

import msgspec
from msgspec import Raw, Struct

from hemloch import engine
from hemloch.engine import SEATS, BadStep, CardSet, Outcome, Playthrough, Seat, Setup
from hemloch.model.clock import TimeControl

T = TypeVar("T")

JOIN_SEQ: Final = 2
"""The entry with which blue sits down. It follows the start."""
ORGANISER: Final = "organiser"
"""The actor of an entry that a league's organiser caused."""


class Kind(StrEnum):
    START = auto()
    JOIN = auto()
    MOVE = auto()
    TAKEBACK = auto()
    RESIGN = auto()
    TIMEOUT = auto()
    AWARD = auto()
    CLOSE = auto()


class Entry(Struct, frozen=True, gc=False):
    """`kind` is a Kind, or a companion's own. The payload stays JSON text, which is small."""

    match_id: str
    seq: int
    kind: str
    actor: str
    payload: str
    at: int

    @property
    def seat(self) -> Seat:
        """The actor, for a kind of entry that only a seat makes."""
        return engine.as_seat(self.actor)

    def read(self, payload: type[T]) -> T:
        return msgspec.json.decode(self.payload, type=payload)


class Start(Struct, frozen=True):
    """`cards` is the whole card set; `first` a seat or `random`; `level` the computer's.

    In a rated match, `player` is orange's id here, and blue's in the `join`.
    """

    rules: int
    cards: Raw
    backs: tuple[str, ...]
    agendas: bool
    first: str
    mode: str
    name: str
    level: str = ""
    pace: TimeControl | None = None  # the stored name of its time control
    rated: bool = False
    player: str = ""


class Steps(Struct, frozen=True, omit_defaults=True):
    """A `join` or a `move`: the steps chosen, then the chance drawn.

    `took` is the milliseconds that a move took, in a match with a clock.
    """

    steps: tuple[str, ...] = ()
    chance: tuple[str, ...] = ()
    name: str = ""
    took: int | None = None
    player: str = ""


class Takeback(Struct, frozen=True):
    """Only the first `keep` steps stay in force."""

    keep: int


class Ending(Struct, frozen=True, omit_defaults=True):
    """Extra fields that the payload of any last entry may have.

    A rated match is `unrated` if its end does not count. This is stored and not derived, since
    release 1.1.0 counted matches that ended before both had moved, and a rebuild must agree.
    `suspended` marks a resignation that was forced by a suspension.
    """

    unrated: bool = False
    suspended: bool = False


class Award(Struct, frozen=True):
    """A result given by the admin or an organiser, or claimed when a rival has stopped moving."""

    winner: Outcome
    reason: str = ""


class CloseCause(StrEnum):
    ADMIN = auto()
    CANCELLED = auto()
    DECLINED = auto()
    UNSTARTED = auto()
    SILENCE = auto()
    ORGANISER = auto()
    ABORTED = auto()
    BUSY = auto()
    SUSPENDED = auto()


class Close(Struct, frozen=True, omit_defaults=True):
    """`reason` is the admin's. With no cause stored, a seat that closes has cancelled."""

    reason: str = ""
    cause: CloseCause = CloseCause.ADMIN

    @classmethod
    def of(cls, entry: Entry) -> "Close":
        try:
            close = entry.read(Close)
        except msgspec.DecodeError:
            close = cls()
        by_seat = entry.kind == Kind.CLOSE and entry.actor in SEATS
        if by_seat and close.cause == CloseCause.ADMIN:
            return cls(cause=CloseCause.CANCELLED)
        return close


class SideAction(Struct, frozen=True):
    """A seat's action that is not a step, such as a takeback. It came after `step` steps."""

    step: int
    kind: str
    seat: Seat


def takebacks_in(entries: Iterable[Entry]) -> tuple[SideAction, ...]:
    """If a later takeback went further back, an earlier one is placed at that step too."""
    found: list[SideAction] = []
    for entry in reversed([entry for entry in entries if entry.kind == Kind.TAKEBACK]):
        keep = entry.read(Takeback).keep
        step = min(keep, found[-1].step) if found else keep
        found.append(SideAction(step, entry.kind, entry.seat))
    return tuple(reversed(found))


def timings_in(entries: Iterable[Entry]) -> dict[int, int]:
    """The milliseconds of each move that was not taken back, by the index of its first step."""
    took: dict[int, int] = {}
    count = 0
    for entry in entries:
        if entry.kind == Kind.TAKEBACK:
            count = entry.read(Takeback).keep
            took = {first: spent for first, spent in took.items() if first < count}
        elif entry.kind in (Kind.JOIN, Kind.MOVE):
            move = entry.read(Steps)
            if move.took is not None:
                took[count] = move.took
            count += len(move.steps) + len(move.chance)
    return took


def steps_in(entries: Iterable[Entry]) -> list[str]:
    """The stored steps that were not taken back. They are not checked against the rules."""
    steps: list[str] = []
    for entry in entries:
        if entry.kind == Kind.TAKEBACK:
            del steps[entry.read(Takeback).keep :]
        elif entry.kind in (Kind.JOIN, Kind.MOVE):
            move = entry.read(Steps)
            steps += move.steps + move.chance
    return steps


def setup_in(start: Start) -> Setup:
    return engine.setup_of(_decode_cards(bytes(start.cards)), start.backs, start.agendas)


class Damage(Struct, frozen=True):
    """What is wrong with a stored match. `wording.admin` has a sentence for each code.

    `seq` is the entry where the log stops replaying and `step` the step, counted from 1. Both are 0
    if the whole log replays, and it is the summary that disagrees.
    """

    code: str
    seq: int = 0
    step: int = 0
    details: dict[str, Any] = {}


@lru_cache(maxsize=64)
def encode_cards(cards: CardSet) -> Raw:
    return Raw(msgspec.json.encode(cards))


def replay(
    entries: Iterable[Entry], play: Playthrough | None = None
) -> tuple[Playthrough | None, Damage | None]:
    """Replay entries on top of `play`. At a damaged one, return the play so far and the damage."""
    checkpoints: dict[int, Playthrough] = {}
    for entry in entries:
        if play:
            checkpoints[len(play.steps)] = play
        step = len(play.steps) + 1 if play else 1
        details: dict[str, Any] = {"kind": entry.kind, "actor": entry.actor}
        try:
            after = _after(play, entry, checkpoints)
        except BadStep as bad:
            assert play is not None
            payload, details = entry.read(Steps), {"taken": bad.step, "fault": bad.fault}
            good = play.after((payload.steps + payload.chance)[: bad.index])
            return good, Damage("bad-step", entry.seq, step + bad.index, details)
        except Exception as error:  # a stored match may be damaged in any way, and must still open
            return play, Damage("unreadable", entry.seq, step, details | {"cause": str(error)})
        if isinstance(after, str):
            return play, Damage(after, entry.seq, step, details | {"due": play and play.to_act})
        play = after
    return play, None if play else Damage("empty", 1, 1)


def _after(
    play: Playthrough | None, entry: Entry, checkpoints: dict[int, Playthrough]
) -> Playthrough | str:
    """The playthrough after one more entry, or a Damage's code.

    `checkpoints` has earlier playthroughs by their number of steps, so a takeback needs no replay.
    """
    if play is None:
        start = entry.read(Start)
        if start.rules != engine.RULES_VERSION:
            return "other-rules"
        return Playthrough.of(setup_in(start))
    match entry.kind:
        case Kind.MOVE | Kind.TIMEOUT if entry.actor != play.to_act:
            return "out-of-turn" if play.to_act else "after-play"
        case Kind.RESIGN | Kind.TAKEBACK if entry.actor not in SEATS:
            raise ValueError("only a seat can do that")
        case Kind.JOIN | Kind.MOVE:
            payload = entry.read(Steps)
            return play.after(payload.steps + payload.chance)
        case Kind.TAKEBACK:
            keep = entry.read(Takeback).keep
            then = checkpoints.get(keep)
            return then if then and then.steps == play.steps[:keep] else play.until(keep)
        case Kind.AWARD:
            entry.read(Award)
            return play
        case Kind.RESIGN | Kind.TIMEOUT | Kind.CLOSE:
            return play
    return "unknown-kind"


@lru_cache(maxsize=64)
def _decode_cards(text: bytes) -> CardSet:
    return msgspec.json.decode(text, type=CardSet)
