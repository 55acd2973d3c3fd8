"""The view of a match that the API gives one viewer."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from hemloch.engine import Playthrough, Result
from hemloch.engine.view import Board, board, public_board, uncover, visible_steps
from hemloch.model.ending import Status
from hemloch.model.match import Match
from hemloch.model.moves import Preview
from hemloch.wording.endings import closed_because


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


# A move's answer and its streams all want the same snapshot within a moment of each other.
@lru_cache(maxsize=512)
def view_json(match: Match, you: str | None) -> bytes:
    """Programs are answered in English, so the language is no part of the key."""
    shown = uncover(_public_board(match), match.play.state, match.sees(you))
    return msgspec.json.encode(View(*_fields(match, you, match.play, match.to_act, shown)))


def preview_view(tried: Preview) -> PreviewView:
    """Status, result and secrets come from the stored match, so a last move reveals nothing."""
    match, play = tried.match, tried.play
    to_act = play.to_act if match.status == Status.PLAYING else None
    fields = _fields(match, tried.you, play, to_act, board(play.state, match.sees(tried.you)))
    return PreviewView(*fields, complete=tried.complete)  # type: ignore[misc]


def _fields(
    match: Match, you: str | None, play: Playthrough, to_act: str | None, shown: Board
) -> tuple[Any, ...]:
    options = play.state.decision.options if you and you == to_act else ()
    steps = visible_steps(play.steps, match.sees(you))
    return (
        match.id, match.status, match.seq, you, to_act, options, steps, match.result, shown,
        match.mode, match.names, closed_because(match),
    )  # fmt: skip


@lru_cache(maxsize=256)
def _public_board(match: Match) -> Board:
    return public_board(match.play.state)
