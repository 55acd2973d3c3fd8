"""The view of a match that the API gives one viewer."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from app.engine import Playthrough, Result
from app.engine.view import Board, board, public_board, uncover, visible_steps
from app.formats.records import record_data
from app.services.match import OPEN, Caller, Match
from app.services.moves import Preview
from app.services.refusal import Refusal


class View(Struct, frozen=True, gc=False):
    id: str
    status: str
    seq: int
    you: str | None
    to_act: str | None
    options: tuple[str, ...]
    steps: tuple[str, ...]
    result: Result | None
    board: Board
    mode: str
    names: dict[str, str]
    closed_because: str | None


class PreviewView(View, frozen=True, gc=False):
    complete: bool


def view(match: Match, you: str | None) -> View:
    play = match.playthrough()
    shown = uncover(_public_board(match), play.state, match.sees(you))
    return View(*_fields(match, you, play, match.row.to_act, shown))


def preview_view(tried: Preview) -> PreviewView:
    """Status, result and secrets come from the stored match, so a last move reveals nothing."""
    match, play = tried.match, tried.play
    to_act = play.to_act if match.status == "playing" else None
    shown = board(play.state, match.sees(tried.you))
    fields = _fields(match, tried.you, play, to_act, shown)
    return PreviewView(*fields, complete=tried.complete)  # type: ignore[misc]


def _fields(
    match: Match, you: str | None, play: Playthrough, to_act: str | None, shown: Board
) -> tuple[Any, ...]:
    row = match.row
    options = play.state.decision.options if you and you == to_act else ()
    steps = visible_steps(play.steps, match.sees(you))
    return (
        row.id, row.status, row.seq, you, to_act, options, steps, match.result, shown, row.mode,
        match.names, match.closed_because,
    )  # fmt: skip


# A move's answer and its streams all want the same snapshot within a moment of each other.
@lru_cache(maxsize=512)
def view_json(match: Match, you: str | None) -> bytes:
    return msgspec.json.encode(view(match, you))


@lru_cache(maxsize=256)
def _public_board(match: Match) -> Board:
    return public_board(match.playthrough().state)


def record(match: Match, caller: Caller) -> dict[str, Any]:
    """The record holds both Agendas, so only the admin has it before the match ends."""
    match.held_by(caller)
    play = match.playthrough()
    if match.status in OPEN and caller.kind != "admin":
        raise Refusal(403, "still-running", "The record is available once the match is over.")
    return record_data(play, match.resigned, {s: name for s, name in match.names.items() if name})
