"""A number that can show how it was reached."""

from msgspec import Struct

from hemloch.text import signed


class Sum(Struct, frozen=True):
    """Labelled terms; the first is always shown, the rest when they are not zero."""

    terms: tuple[tuple[int, str], ...]
    least: int | None = None

    @property
    def raw(self) -> int:
        return sum(amount for amount, _ in self.terms)

    @property
    def total(self) -> int:
        return self.raw if self.least is None else max(self.raw, self.least)

    def __str__(self) -> str:
        (first, label), *rest = self.terms
        words = [f"{first} ({label})"]
        words += [f"{'+' if n > 0 else '−'} {abs(n)} ({why})" for n, why in rest if n]
        if len(words) > 1:
            words.append(f"= {signed(self.raw).removeprefix('+')}")
        raised = f", raised to the least, {self.least}" if self.total != self.raw else ""
        return " ".join(words) + raised


def add_up(*terms: tuple[int, str], least: int | None = None) -> Sum:
    return Sum(terms, least)
