"""A match as a projector shows it. While it runs, all of this comes from its public board."""

from collections.abc import Iterable
from typing import NamedTuple

from hemloch.engine import SEATS, Reason, Seat
from hemloch.engine.setup import District
from hemloch.engine.view import Board, DistrictView, public_board
from hemloch.model.match import Match
from hemloch.views.clocks import ClockFace, clock_faces


class SmallDistrict(NamedTuple):
    """`spaces` and each of `markers` are SVG paths of dots, on a grid `width` by `height`."""

    district: District
    seen: DistrictView
    width: int
    height: int
    spaces: str
    markers: dict[Seat, str]


class SmallMatch(NamedTuple):
    """A match that is deleted or damaged has none of this. `reason` is why it ended."""

    week: int = 0
    night: int = 0
    influence: tuple[int, ...] = ()
    clocks: tuple[ClockFace, ...] = ()
    districts: tuple[SmallDistrict, ...] = ()
    reason: Reason | None = None


def small_match(match: Match | None) -> SmallMatch:
    if not match or match.damage or not match.replayed:
        return SmallMatch()
    seen, districts = public_board(match.play.state), match.play.state.setup.districts
    return SmallMatch(
        seen.week,
        seen.night,
        _influence(match, seen),
        clock_faces(match) if match.is_open else (),
        tuple(map(_small_district, districts, seen.districts)),
        match.result.reason if match.result else None,
    )


def _influence(match: Match, seen: Board) -> tuple[int, ...]:
    """Agendas count only in the result, by when they are no secret."""
    if match.result and match.result.influence:
        return tuple(it.total for it in match.result.influence.values())
    return tuple(it.influence.total for it in seen.houses.values())


def _small_district(district: District, seen: DistrictView) -> SmallDistrict:
    grid = district.face.grid
    spaces = [(x, y) for y, row in enumerate(grid) for x, it in enumerate(row) if it == "#"]
    markers = {seat: _dots(map(_position, seen.sides[seat].markers)) for seat in SEATS}
    return SmallDistrict(district, seen, len(grid[0]), len(grid), _dots(spaces), markers)


def _position(space: str) -> tuple[int, int]:
    return ord(space[0]) - ord("a"), int(space[1:]) - 1


def _dots(positions: Iterable[tuple[int, int]]) -> str:
    return "".join(f"M{x} {y}h0" for x, y in positions)
