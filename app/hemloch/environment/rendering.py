"""The table as text, as a spectator sees it."""

from collections.abc import Iterable, Iterator

from hemloch.engine import State, result
from hemloch.engine.view import DistrictView, public_board
from hemloch.wording.endings import terminal_text
from hemloch.wording.steps import duty_text


def table_text(state: State) -> str:
    seen = public_board(state)
    lines = [
        f"Week {seen.week}, Night {seen.night}; {seen.supremacy} holds Supremacy",
        f"Spoils: {_listed(seen.spoils)}",
    ]
    for district in seen.districts:
        lines += _district(district, state.setup.district[district.id].face.grid)
    lines += [
        f"{seat}: {house.influence.total} Influence in sight, {house.cohort_size} in the Cohort,"
        f" Items: {_listed(house.face_up)}"
        for seat, house in seen.houses.items()
    ]
    if outcome := result(state):
        return "\n".join([*lines, terminal_text(outcome, state)])
    return "\n".join([*lines, f"{state.seat_to_act} must {duty_text(state.task.do)}"])


def _district(district: DistrictView, grid: Iterable[str]) -> Iterator[str]:
    yield f"{district.id}: {district.at_stake} at stake"
    owners = {space: seat[0].upper() for seat, it in district.sides.items() for space in it.markers}
    for row, cells in enumerate(grid, 1):
        drawn = [
            owners.get(f"{column}{row}", "." if cell == "#" else " ")
            for column, cell in zip("abcde", cells, strict=False)
        ]
        yield f"  {' '.join(drawn)}".rstrip()
    for seat, side in district.sides.items():
        yield f"  {seat} {side.strength}: {_listed(side.cards)}"


def _listed(words: Iterable[str]) -> str:
    return ", ".join(words) or "none"
