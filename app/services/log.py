"""The payloads of a Hemloch match's log, and rebuilding the match from them.

These are a stored format: add fields with defaults, and never change the meaning of one.
"""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from app.engine import RULES_VERSION, CardSet, IllegalStep, Playthrough, Setup, setup_of
from app.storage.rows import Entry


class Start(Struct, frozen=True):
    """`cards` is the whole card set; `first` a seat or `random`; `level` the computer's."""

    rules: int
    cards: Raw
    backs: tuple[str, ...]
    agendas: bool
    first: str
    mode: str
    name: str
    level: str = ""


class Steps(Struct, frozen=True, omit_defaults=True):
    """A `join` or a `move`: the steps chosen, then the chance drawn."""

    steps: tuple[str, ...] = ()
    chance: tuple[str, ...] = ()
    name: str = ""


class Takeback(Struct, frozen=True):
    """Only the first `keep` steps stay in force."""

    keep: int


class Close(Struct, frozen=True):
    reason: str


class Damage(Struct, frozen=True):
    """Where a log stops replaying: the entry, the number of the step from 1, and why."""

    seq: int
    step: int
    reason: str


_START = msgspec.json.Decoder(Start)
_STEPS = msgspec.json.Decoder(Steps)


def start_of(entry: Entry) -> Start:
    return _START.decode(entry.payload)


def steps_of(entry: Entry) -> Steps:
    return _STEPS.decode(entry.payload)


@lru_cache(maxsize=64)
def pinned(cards: CardSet) -> Raw:
    return Raw(msgspec.json.encode(cards))


def replay(
    entries: Iterable[Entry], play: Playthrough | None = None
) -> tuple[Playthrough | None, Damage | None]:
    """The match after these entries, going on from `play`; or as far as it goes, and why."""
    for entry in entries:
        taken = len(play.steps) if play else 0
        try:
            play = _after(play, entry)
        except IllegalStep as refusal:
            assert play is not None
            payload = steps_of(entry)
            good = play.after((payload.steps + payload.chance)[: refusal.index])
            return good, Damage(entry.seq, taken + refusal.index + 1, f"{refusal.step}: {refusal}")
        except Exception as error:  # a stored match may be damaged in any way, and must still open
            return play, Damage(entry.seq, taken + 1, f"unreadable {entry.kind} entry: {error}")
    return play, None if play else Damage(1, 1, "the log is empty")


def _after(play: Playthrough | None, entry: Entry) -> Playthrough:
    if play is None:
        return Playthrough.of(_setup(start_of(entry)))
    if entry.kind in ("join", "move"):
        if entry.kind == "move" and entry.actor != play.to_act:
            raise ValueError(f"it is {entry.actor}'s, but {play.to_act or 'nobody'} was to act")
        payload = steps_of(entry)
        return play.after(payload.steps + payload.chance)
    if entry.kind == "takeback":
        return play.until(msgspec.json.decode(entry.payload, type=Takeback).keep)
    if entry.kind in ("resign", "close"):
        return play
    raise ValueError("no such kind of entry")


def _setup(start: Start) -> Setup:
    if start.rules != RULES_VERSION:
        raise ValueError(f"it needs version {start.rules} of the rules")
    return setup_of(_cards(bytes(start.cards)), start.backs, start.agendas)


@lru_cache(maxsize=64)
def _cards(text: bytes) -> CardSet:
    return msgspec.json.decode(text, type=CardSet)
