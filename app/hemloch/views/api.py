"""The view of a match that the API gives one viewer."""

from functools import lru_cache
from typing import Any, Final

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from hemloch.engine import Actor, BySeat, Playthrough, Result, Seat, view
from hemloch.engine.view import Board, DistrictView, board
from hemloch.formats.bot_mark import bot_seats, unmarked_names
from hemloch.model.ending import Status
from hemloch.model.match import Match
from hemloch.model.moves import Preview
from hemloch.wording.endings import award_reason, close_reason

_encode: Final = msgspec.json.Encoder().encode


class ClockView(Struct, frozen=True, gc=False, omit_defaults=True):
    """The milliseconds that each seat has left, and whose are running down.

    Until both seats have moved, that seat is in `first_move` and not in `running`, and its time is
    the limit for that move. Both are null while a pause or a vacation stops the clock.

    `starts_in` is how long a live clock still stands after a pause. It, `paused` and
    `pause_asked_by` are left out unless they apply.
    """

    orange: int
    blue: int
    running: Seat | None
    first_move: Seat | None
    paused: bool = False
    pause_asked_by: Seat | None = None
    starts_in: int = 0


class View(Struct, frozen=True, gc=False):
    id: str
    status: str
    seq: int
    you: Seat | None
    to_act: Actor | None
    options: tuple[str, ...]
    steps: tuple[str, ...]
    result: Result | None
    board: Board
    mode: str
    names: BySeat[str]
    closed_because: str | None
    awarded_because: str | None
    rated: bool
    voided: bool
    league: str | None
    vacations: BySeat[int | None]
    bot_seats: tuple[Seat, ...]
    computer_stalled: bool
    clock: ClockView | None


class PreviewView(View, frozen=True, gc=False):
    complete: bool


def view_json(match: Match, you: Seat | None, uptime: int, stalled: bool = False) -> bytes:
    shown = _without_clock(match, you, stalled)
    if not match.clock:
        return shown
    return b"%b%b}" % (shown.removesuffix(b"null}"), _encode(_clock(match, uptime)))


def _clock(match: Match, uptime: int) -> ClockView | None:
    if not (clock := match.clock_at(uptime)):
        return None
    seat = match.ticking_seat
    running, first_move = (None, seat) if clock.unmoved else (seat, None)
    pause = match.paused, match.pause_asked_by, match.starts_in(uptime)
    return ClockView(clock.orange, clock.blue, running, first_move, *pause)


# A move's answer and its streams all want the same snapshot within a moment of each other.
@lru_cache(maxsize=128)
def _without_clock(match: Match, you: Seat | None, stalled: bool) -> bytes:
    """Programs are answered in English, so the language is no part of the key."""
    public, later_steps = _public(match)
    play, sees = match.play, match.visible_seats(you)
    setup = _encode(view.visible_steps(play.steps[: view.SETUP_STEPS], sees))
    steps = Raw(b"%b,%b" % (setup[:-1], later_steps[1:]) if later_steps != b"[]" else setup)
    shown = view.with_secrets(public, play.state, sees)
    return _encode(View(*_fields(match, you, play, match.to_act, steps, shown), stalled, None))  # type: ignore[call-arg]


def preview_view(preview: Preview, uptime: int, stalled: bool) -> PreviewView:
    """Status, result and secrets come from the stored match, so a last move reveals nothing."""
    match, play = preview.match, preview.play
    to_act = play.to_act if match.status == Status.PLAYING else None
    sees = match.visible_seats(preview.you)
    steps, shown = view.visible_steps(play.steps, sees), board(play.state, sees)
    fields = _fields(match, preview.you, play, to_act, steps, shown)
    return PreviewView(*fields, stalled, _clock(match, uptime), preview.complete)  # type: ignore[call-arg]


def _fields(
    match: Match,
    you: Seat | None,
    play: Playthrough,
    to_act: Actor | None,
    steps: object,
    shown: Board,
) -> tuple[Any, ...]:
    options = play.state.decision.options if you and you == to_act else ()
    return (
        match.id, match.status, match.seq, you, to_act, options, steps, match.result, shown,
        match.mode, unmarked_names(match.names), close_reason(match), award_reason(match),
        match.rated, match.voided, match.league, match.vacations, bot_seats(match.names),
    )  # fmt: skip


@lru_cache(maxsize=64)
def _public(match: Match) -> tuple[Board, bytes]:
    """What every viewer is sent, with its longest parts encoded already."""
    shown = view.public_board(match.play.state)
    districts: Any = [_encoded(district) for district in shown.districts]
    return replace(shown, districts=districts), _encode(match.play.steps[view.SETUP_STEPS :])


@lru_cache(maxsize=2048)
def _encoded(district: DistrictView) -> Raw:
    return Raw(_encode(district))
