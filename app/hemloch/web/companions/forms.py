"""An action's form, as data: one template draws them all, and `entries` reads them all."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from hemloch.companions.values import Named

Options: TypeAlias = tuple[tuple[str, str], ...]
Given: TypeAlias = Mapping[str, str]
"""A form's address says whom it is about, and may fill in fields. What it lacks reads as ""."""


class Input(Struct, frozen=True):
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
        *fields: Input | None,
        submit: str,
        notes: Iterable[str] = (),
        repeatable: bool = False,
    ) -> None:
        self.title, self.submit, self.repeatable = title, submit, repeatable
        self.fields = [field for field in fields if field]
        self.notes = tuple(notes)


Builder: TypeAlias = Callable[[Any, Given], Form]
"""Makes a form from a state, or raises the Forbidden that any way of filling it in would meet."""


def confirmation(subject: str, title: str, submit: str, *notes: str) -> Builder:
    """For an action that needs nothing but its `subject`, such as "hero", which the state finds."""

    def build(state: Any, given: Given) -> Form:
        name = getattr(state, subject)(given[subject]).name
        return Form(title.format(name), fixed(subject, name), submit=submit, notes=notes)

    return build


def fixed(name: str, value: str) -> Input:
    return Input("fixed", name, name, (value,), needed=True)


def text(
    name: str,
    label: str,
    value: str = "",
    hint: str = "",
    suggestions: Iterable[str] = (),
    needed: bool = False,
) -> Input:
    options = tuple((word, word) for word in dict.fromkeys(suggestions) if word)
    return Input("text", name, label, (value,), hint, options, needed)


def number(
    name: str, label: str, value: int | None = None, hint: str = "", needed: bool = False
) -> Input:
    return Input("number", name, label, ("" if value is None else str(value),), hint, (), needed)


def check(name: str, label: str, ticked: bool = False) -> Input:
    return Input("check", name, label, ("yes",) if ticked else ())


def one(name: str, label: str, options: Options, value: str | None = None, hint: str = "") -> Input:
    chosen = options[0][0] if len(options) == 1 else value
    return Input("one", name, label, () if chosen is None else (chosen,), hint, options)


def some(
    name: str, label: str, options: Options, values: Iterable[str] = (), hint: str = ""
) -> Input | None:
    return Input("some", name, label, tuple(values), hint, options) if options else None


def dice(key: str, label: str, hint: str = "") -> Input:
    return Input("dice", f"dice-{key}", label, hint=hint)


def words(values: Iterable[str]) -> Options:
    return tuple((value, value.capitalize()) for value in values)


def names(things: Iterable[Named]) -> Options:
    return tuple((thing.name, thing.name) for thing in things)
