"""An action's form, as data: one template draws them all, and `entries` reads them all."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from app.companions.values import Named

Options: TypeAlias = tuple[tuple[str, str], ...]
Given: TypeAlias = Mapping[str, str]
"""A form's address says whom it is about, and may fill in fields. What it lacks reads as ""."""


class Field(Struct, frozen=True):
    """`name` is the action's field, which sets the bounds; for dice, it is the roll's key."""

    kind: Literal["fixed", "text", "number", "check", "one", "some", "dice"]
    name: str
    label: str = ""
    values: tuple[str, ...] = ()
    hint: str = ""
    options: Options = ()
    needed: bool = False


class Form:
    """`notes` stand above the fields. A `repeatable` form offers to add another."""

    def __init__(
        self,
        title: str,
        *fields: Field | None,
        submit: str,
        notes: Iterable[str] = (),
        repeatable: bool = False,
    ) -> None:
        self.title, self.submit, self.repeatable = title, submit, repeatable
        self.fields = [field for field in fields if field]
        self.notes = tuple(notes)


Builder: TypeAlias = Callable[[Any, Given], Form]
"""Makes a form from a state, or raises the Refusal that any way of filling it in would meet."""


def fixed(name: str, value: str) -> Field:
    return Field("fixed", name, name, (value,), needed=True)


def text(
    name: str,
    label: str,
    value: str = "",
    hint: str = "",
    suggestions: Iterable[str] = (),
    needed: bool = False,
) -> Field:
    options = tuple((word, word) for word in dict.fromkeys(suggestions) if word)
    return Field("text", name, label, (value,), hint, options, needed)


def number(
    name: str, label: str, value: int | None = None, hint: str = "", needed: bool = False
) -> Field:
    return Field("number", name, label, ("" if value is None else str(value),), hint, (), needed)


def check(name: str, label: str, ticked: bool = False) -> Field:
    return Field("check", name, label, ("yes",) if ticked else ())


def one(name: str, label: str, options: Options, value: str | None = None, hint: str = "") -> Field:
    chosen = options[0][0] if len(options) == 1 else value
    return Field("one", name, label, () if chosen is None else (chosen,), hint, options)


def some(
    name: str, label: str, options: Options, values: Iterable[str] = (), hint: str = ""
) -> Field | None:
    return Field("some", name, label, tuple(values), hint, options) if options else None


def dice(key: str, label: str, hint: str = "") -> Field:
    return Field("dice", f"dice-{key}", label, hint=hint)


def words(values: Iterable[str]) -> Options:
    return tuple((value, value.capitalize()) for value in values)


def names(things: Iterable[Named]) -> Options:
    return tuple((thing.name, thing.name) for thing in things)
