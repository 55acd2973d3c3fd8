"""What a player's progress is worked out from: a small summary of each review, for each seat."""

from enum import StrEnum, auto
from typing import Final, NamedTuple

from msgspec import Struct

from hemloch.engine import SEATS, Playthrough, Seat, State, apply, start
from hemloch.model.credentials import HeldSeat
from hemloch.model.log import Steps
from hemloch.model.practice import was_played_here
from hemloch.model.review import Review

WEEKS: Final = (1, 2)


class MoveKind(StrEnum):
    """How a move begins. Markers stand for all of a Week's end, with its discards."""

    SPOIL = auto()
    SPECIAL = auto()
    MARKERS = auto()


class ReviewState(StrEnum):
    """How far a seat's review has got, or why it has none. A pending one has no stored row."""

    PENDING = auto()
    REVIEWED = auto()
    BY_HAND = auto()
    FAILED = auto()


class Loss(Struct, frozen=True, array_like=True, gc=False):
    """The Influence that one seat lost by its moves of one kind in one Week.

    `worst` is the cost of the costliest mistake among them, and `worst_move` its number among the
    match's moves, from 1. Both are 0 if none was a mistake.
    """

    week: int
    kind: MoveKind
    moves: int
    influence: float
    mistakes: int = 0
    worst: float = 0
    worst_move: int = 0


class PastMatch(NamedTuple):
    """A match that is over, from one seat. `points` is 1, a half or 0, or None without a result.

    `level` is the computer's number, or "" against a person. `rival_id` is a named rival's. One
    that was `played_on` began from a position, and only the moves since then are in `losses`.
    """

    id: str
    at: int
    seat: HeldSeat
    points: float | None
    rival: str
    rival_id: str | None
    level: str
    state: ReviewState
    losses: tuple[Loss, ...]
    played_on: bool = False

    @property
    def moves(self) -> int:
        """Those that were reviewed."""
        return sum([it.moves for it in self.losses])

    @property
    def influence_lost(self) -> float:
        return sum([it.influence for it in self.losses])

    @property
    def mistakes(self) -> int:
        return sum([it.mistakes for it in self.losses])


def is_played_on(join: Steps) -> bool:
    """Whether a match began from a record. Any other has one chosen step at most: who starts."""
    return len(join.steps) > 1


def summarise(play: Playthrough, review: Review, join: Steps) -> dict[Seat, tuple[Loss, ...]]:
    found: dict[Seat, dict[tuple[int, MoveKind], Loss]] = {seat: {} for seat in SEATS}
    state, applied = start(play.state.setup), 0
    for number, verdict in enumerate(review.verdicts, 1):
        if not was_played_here(verdict, join):
            continue
        for step in play.steps[applied : verdict.start]:
            state = apply(state, step)
        applied, key = verdict.start, (state.week, _kind_of_move(state))
        so_far = found[verdict.seat].get(key, Loss(*key, 0, 0))
        worst = so_far.worst, so_far.worst_move
        if verdict.is_mistake:
            worst = max(worst, (verdict.influence, number))
        lost = round(so_far.influence + verdict.influence, 2)
        mistakes = so_far.mistakes + verdict.is_mistake
        found[verdict.seat][key] = Loss(*key, so_far.moves + 1, lost, mistakes, *worst)
    return {seat: tuple(losses.values()) for seat, losses in found.items()}


def _kind_of_move(state: State) -> MoveKind:
    if state.at_weeks_end:
        return MoveKind.MARKERS
    return MoveKind.SPECIAL if state.task.do == "special" else MoveKind.SPOIL
