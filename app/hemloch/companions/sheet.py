"""The working of one action: the dice that it uses and the result that it reports."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Final, Literal, TypeAlias

from msgspec import Struct

from hemloch.companions.values import Forbidden, Name, called
from hemloch.text import listed

Roller: TypeAlias = Callable[[int], int]
"""Given a die's number of sides, the face that came up."""

_THINGS: Final = {
    "avatar": "avatars",
    "hero": "heroes",
    "elder": "elders",
    "minion": "minions",
    "well": "wells",
    "gate": "gates",
}
"""The fields of an action that name a thing, and where a state keeps such things."""
_SUBJECTS: Final = (*_THINGS, "chore")


class Roll(Struct, frozen=True, forbid_unknown_fields=True):
    faces: tuple[int, ...]
    by: Literal["app", "table"] = "table"


class Outcome(Struct, frozen=True):
    """What happened, the arithmetic behind it, and what it leaves the players to do.

    `reverse` is how to take back the duties whose pieces the state does not keep. A `correction`
    only brings the page into line with the table, so undoing it moves no piece.
    """

    headline: str
    working: tuple[str, ...] = ()
    duties: tuple[str, ...] = ()
    reverse: tuple[str, ...] = ()
    correction: bool = False


class Action(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    """Something done at the table. Its tag and its fields are a stored format."""

    # Whether it sets values outright, and so would wipe out a change made in the meantime.
    overwrites: ClassVar[bool] = False

    @property
    def subject(self) -> object:
        """Whom or what it is done to. Two alike on one subject may be one deed entered twice."""
        return next((getattr(self, name) for name in _SUBJECTS if hasattr(self, name)), None)

    def concerns(self, state: Any) -> list[object]:
        """The things that it names, as they stand in `state`."""
        named = (field for field in _THINGS if hasattr(self, field))
        return [called(getattr(state, _THINGS[field]), getattr(self, field)) for field in named]

    def check_new(self, state: Any) -> None:
        """Raise a Forbidden for what stored logs may hold, but a new action may not do."""

    def apply(self, state: Any, sheet: "Sheet") -> Any:
        """The state after it, with the working put on `sheet`; or a Forbidden."""
        raise NotImplementedError


class Addition(Action, frozen=True):
    """Brings someone new to the table."""

    name: Name

    @property
    def subject(self) -> object:
        return self.name


class Sheet:
    """Dice come from `given`, by key; any that are missing come from `roller`."""

    def __init__(self, given: Mapping[str, Roll], roller: Roller | None = None) -> None:
        self._given = given
        self._roller = roller
        self._working: list[str] = []
        self._duties: list[str] = []
        self._reverse: list[str] = []
        self._correction = False
        self.used: dict[str, Roll] = {}
        self.headline = ""

    def show(self, line: str) -> None:
        self._working.append(line)

    def tell(self, duty: str, reverse: str = "") -> None:
        self._duties.append(duty)
        if reverse:
            self.on_undo(reverse)

    def on_undo(self, duty: str) -> None:
        self._reverse.append(duty)

    def correct(self, headline: str) -> None:
        self.headline, self._correction = f"Corrected: {headline}", True

    def roll(self, key: str, purpose: str, count: int, sides: int = 6) -> tuple[int, ...]:
        dice = f"{count}D{sides}"
        if key in self._given:
            roll = self._given[key]
        elif count == 0:
            return ()
        elif self._roller is None:
            raise Forbidden(purpose, f"This needs a roll of {dice}.")
        else:
            roll = Roll(tuple(self._roller(sides) for _ in range(count)), "app")
        if len(roll.faces) != count:
            raise Forbidden(purpose, f"The roll is {dice}: type {count}, not {len(roll.faces)}.")
        if wrong := [face for face in roll.faces if not 1 <= face <= sides]:
            raise Forbidden(purpose, f"A D{sides} shows 1 to {sides}, never {wrong[0]}.")
        self.used[key] = roll
        where = "in the app" if roll.by == "app" else "at the table"
        self.show(f"{purpose}: {listed(roll.faces)} ({dice}, rolled {where}).")
        return roll.faces

    def die(self, key: str, purpose: str, sides: int = 6) -> int:
        return self.roll(key, purpose, 1, sides)[0]

    def outcome(self) -> Outcome:
        lists = tuple(self._working), tuple(self._duties), tuple(self._reverse)
        return Outcome(self.headline, *lists, self._correction)
