"""A match's log laid out for reading, damaged or not."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

import msgspec
from msgspec import Struct

from app.engine import SEATS
from app.services import companions
from app.services.log import Close, Damage, Takeback, steps_of
from app.services.match import HEMLOCH, Match
from app.services.table import Line, Viewer, narrate
from app.storage.rows import Entry

_SHOWN_CHARACTERS = 600


class Logged(Struct):
    """An entry. `numbers` are those of its steps that are in force, counted from 1.

    `standing` is empty, or `taken back`, `damaged`, or `not replayed` for what follows damage.
    `took_ms` is the time since the entry before.
    """

    entry: Entry
    took_ms: int
    steps: tuple[str, ...] = ()
    numbers: range = range(0)
    lines: tuple[Line, ...] = ()
    standing: str = ""
    raw: str = ""


def history(match: Match, viewer: Viewer, damage: Damage | None) -> list[Logged]:
    earlier = match.entries[:1] + match.entries
    log = [Logged(it, it.at - last.at) for it, last in zip(match.entries, earlier, strict=False)]
    for logged in log:
        if damage and logged.entry.seq >= damage.seq:
            logged.standing = "damaged" if logged.entry.seq == damage.seq else "not replayed"
            if viewer.sees == SEATS:
                logged.raw = logged.entry.payload[:_SHOWN_CHARACTERS]
    if match.row.game == HEMLOCH:
        _number_steps(log, match, viewer.sees)
        _tell_steps(log, match, viewer)
    elif match.row.game in companions.BOOKS:
        _tell_actions(log, match)
    for logged in log:
        if not logged.lines and (text := _in_words(logged.entry, viewer)):
            logged.lines = (Line(-1, "step", "", text),)
    return log


def _number_steps(log: list[Logged], match: Match, sees: Collection[str]) -> None:
    taken, replayed = 0, len(match.play.steps) if match.play else 0
    for logged in log:
        entry = logged.entry
        with suppress(msgspec.DecodeError):
            if entry.kind in ("join", "move"):
                payload = steps_of(entry)
                logged.steps = tuple(_seen(step, sees) for step in payload.steps + payload.chance)
                logged.numbers = range(taken + 1, taken + len(logged.steps) + 1)
                taken += len(logged.steps)
            elif entry.kind == "takeback" and not logged.standing:
                taken = min(taken, msgspec.json.decode(entry.payload, type=Takeback).keep)
                _take_back(log, taken)
    for logged in log:
        logged.numbers = _up_to(logged.numbers, replayed)


def _take_back(log: list[Logged], keep: int) -> None:
    for logged in log:
        if logged.numbers and logged.numbers[-1] > keep:
            logged.numbers = _up_to(logged.numbers, keep)
            logged.standing = "" if logged.numbers else "taken back"


def _up_to(numbers: range, last: int) -> range:
    return range(numbers.start, min(numbers.stop, last + 1))


def _seen(step: str, sees: Collection[str]) -> str:
    """As the engine's `visible_step`, but for any text that a damaged log may hold."""
    verb, seat, *_ = *step.split(" "), ""
    return f"{verb} {seat}" if verb in ("deal", "agenda") and seat not in sees else step


def _tell_steps(log: list[Logged], match: Match, viewer: Viewer) -> None:
    told = defaultdict(list)
    for line in narrate(match.play, viewer) if match.play else ():
        told[line.step + 1].append(line)
    for logged in log:
        logged.lines = tuple(line for number in logged.numbers for line in told[number])


def _tell_actions(log: list[Logged], match: Match) -> None:
    ledger, _ = companions.replay(match)
    for logged, line in zip(log, ledger.lines if ledger else (), strict=False):
        texts = (line.result.headline, *line.result.working, *line.result.duties)
        kinds = ("turn", *["automatic"] * len(texts))
        logged.lines = tuple(Line(-1, k, "", text) for k, text in zip(kinds, texts, strict=False))
        logged.standing = "taken back" if line.undone else ""


def _in_words(entry: Entry, viewer: Viewer) -> str:
    who = viewer.name(entry.actor) if entry.actor in SEATS else "The admin"
    with suppress(msgspec.DecodeError):
        match entry.kind:
            case "start" if entry.actor in SEATS:
                return f"{who} created the match."
            case "resign":
                return f"{who} resigned."
            case "takeback":
                keep = msgspec.json.decode(entry.payload, type=Takeback).keep
                return f"{who} took a move back, to step {keep}."
            case "close":
                reason = msgspec.json.decode(entry.payload, type=Close).reason
                return f"{who} closed it: {reason}"
    return ""
