"""Hemloch's public Python interface, which docs/python.md describes. All else here is private."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from hemloch.bots.analysis import analyse
from hemloch.bots.levels import LEVELS
from hemloch.bots.player import advice
from hemloch.engine import BadStep, CardSet, Playthrough, UnknownDistrict, setup_of
from hemloch.engine.faults import StepFault
from hemloch.engine.lookahead import whole_moves
from hemloch.engine.seats import CHANCE, SEATS, Actor, Seat
from hemloch.engine.view import board
from hemloch.formats import cards as card_sets
from hemloch.formats.api_view import as_known_to, record_from_view
from hemloch.formats.mistakes import BadDocument
from hemloch.formats.records import Record, read_record
from hemloch.formats.shipped import SHIPPED, default_cards, shipped_cards
from hemloch.model.refusal import Refusal
from hemloch.wording.mistakes import mistakes_text, unknown_district
from hemloch.wording.refusals import refusal_text
from hemloch.wording.steps import fault_text

if TYPE_CHECKING:
    from hemloch.environment.aec import HemlochEnv

__all__ = [
    "CardSet", "CardSetError", "IllegalStep", "Position", "RecordError", "ViewError",
    "house_card_set", "pettingzoo_env", "read_card_set",
]  # fmt: skip


class IllegalStep(ValueError):
    """A step that is not among the options. `index` is its place among those given, from 0."""

    def __init__(self, step: str, reason: str, index: int = 0) -> None:
        super().__init__(step, reason, index)
        self.step, self.reason, self.index = step, reason, index

    def __str__(self) -> str:
        return self.reason


class CardSetError(ValueError):
    """Each of `mistakes` is one line: its place in the file, and what is wrong there."""

    def __init__(self, mistakes: Iterable[str]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        return "\n".join(self.mistakes)


class RecordError(ValueError):
    """A record that cannot be replayed. `step` counts from 1, if the fault lies in one."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step


class ViewError(ValueError):
    """A view from which no position can be made."""


def house_card_set(id: str) -> CardSet:
    """`house-1` or `house-2`."""
    if id not in SHIPPED:
        raise ValueError(f"the house sets are {' and '.join(sorted(SHIPPED))}, not {id!r}")
    return shipped_cards(id)


def read_card_set(text: bytes | str) -> CardSet:
    """A file or pasted text, in TOML or in the JSON form that records use."""
    try:
        return card_sets.read_card_set(text)
    except BadDocument as bad:
        raise CardSetError(mistakes_text(bad.mistakes)) from None


def pettingzoo_env(
    cards: CardSet | None = None, agendas: bool = False, render_mode: str | None = None
) -> "HemlochEnv":
    """A PettingZoo AEC environment, with `house-1` unless other cards are given."""
    try:
        from hemloch.environment.aec import wrapped_env
    except ModuleNotFoundError as missing:
        if (missing.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
            raise
        raise ModuleNotFoundError(
            "pettingzoo_env needs the extra pettingzoo. In your clone of Hemloch, run:"
            ' pip install -c constraints.txt ".[pettingzoo]"',
            name=missing.name,
        ) from None
    return wrapped_env(default_cards() if cards is None else cards, agendas, render_mode)


class Position:
    """A match after some steps. It never changes: `after` gives the next position."""

    __slots__ = ("_record",)

    def __init__(
        self, cards: CardSet | None = None, backs: Iterable[str] = (), agendas: bool = False
    ) -> None:
        """The position before any step, with `house-1` unless others are given."""
        try:
            setup = setup_of(cards or default_cards(), backs, agendas)
        except UnknownDistrict as unknown:
            raise ValueError(unknown_district(*unknown.args)) from None
        self._record = Record(Playthrough.of(setup))

    @classmethod
    def _at(cls, record: Record) -> "Position":
        position = cls.__new__(cls)
        position._record = Record(record.play, record.forfeit)
        return position

    @classmethod
    def _for_seat_to_act(cls, play: Playthrough) -> "Position":
        """As `from_view` would give it to that seat. At the end nothing is secret."""
        return cls._at(Record(as_known_to(play.state.seat_to_act, play) if play.to_act else play))

    @classmethod
    def from_record(cls, text: str | bytes) -> "Position":
        """The position at the end of a record's JSON text. Raises RecordError."""
        try:
            return cls._at(read_record(text))
        except BadDocument as bad:
            step = bad.mistakes[0].details.get("step")
            raise RecordError("\n".join(mistakes_text(bad.mistakes)), step) from None

    @classmethod
    def from_view(
        cls,
        view: Mapping[str, Any],
        cards: CardSet | Mapping[str, Any],
        rival_agenda: str | None = None,
    ) -> "Position":
        """The position in a seat's view, as the API gives it and the match's cards.

        While the rival's Agenda is secret, the position has `rival_agenda` in its place, or else
        the first that the rival could hold. Raises ViewError or CardSetError.
        """
        try:
            cards = cards if isinstance(cards, CardSet) else card_sets.card_set_from(cards)
        except BadDocument as bad:
            raise CardSetError(mistakes_text(bad.mistakes)) from None
        try:
            return cls._at(record_from_view(view, cards, rival_agenda))
        except BadDocument as bad:
            raise ViewError("\n".join(mistakes_text(bad.mistakes))) from None

    @property
    def steps(self) -> tuple[str, ...]:
        return self._record.play.steps

    @property
    def to_act(self) -> Actor | None:
        """`orange`, `blue`, `chance`, or None at the end."""
        return self._record.to_act

    @property
    def options(self) -> tuple[str, ...]:
        return self._record.options

    @property
    def weights(self) -> tuple[int, ...]:
        """How many cards lie behind each of chance's options; all 1 for a seat."""
        chance = self.to_act == CHANCE
        return self._record.play.state.decision.weights if chance else (1,) * len(self.options)

    @property
    def result(self) -> dict[str, Any] | None:
        """The result as the API gives it, or None until the end."""
        return _as_json_data(outcome) if (outcome := self._record.result) else None

    def after(self, *steps: str) -> "Position":
        """Raises IllegalStep, whose message is the reason."""
        if self._record.forfeit and steps:
            raise IllegalStep(steps[0], fault_text(StepFault("over")))
        try:
            return self._at(replace(self._record, play=self._record.play.after(steps)))
        except BadStep as bad:
            raise IllegalStep(bad.step, fault_text(bad.fault), bad.index) from None

    def moves(self) -> Iterator[tuple[str, ...]]:
        """Each whole move of the seat to act, one at a time: there can be very many."""
        return whole_moves(self._record.play.state) if self.to_act in SEATS else iter(())

    def advise(self, level: str | int = "hard") -> tuple[str, ...]:
        """The computer's whole move, as `hemloch advise` gives it. Empty if no seat is to act."""
        if str(level) not in LEVELS:
            raise ValueError(f"level must be easy, normal, hard or 0 to 8, not {level!r}")
        if self._record.play.state.setup.cards.by_hand:
            raise ValueError(refusal_text(Refusal("by-hand")))
        return advice(self._record.play, str(level)) if self.to_act in SEATS else ()

    def analyse(self, lines: int = 3) -> list[dict[str, Any]]:
        """The best whole moves, best first, as on the study page. Empty if no seat is to act."""
        if type(lines) is not int or lines < 1:
            raise ValueError(f"lines must be a whole number from 1 up, not {lines!r}")
        if self._record.play.state.setup.cards.by_hand:
            raise ValueError(refusal_text(Refusal("by-hand")))
        found = analyse(self._record.play.state, lines) if self.to_act in SEATS else ()
        return [
            {"steps": it.steps, "lead": it.lead, "continuation": it.continuation} for it in found
        ]

    def board(self, seat: Seat | None = None) -> dict[str, Any]:
        """The API's `board`, as that seat or a spectator sees it."""
        if seat not in (None, *SEATS):
            raise ValueError(f"seat must be orange, blue or None, not {seat!r}")
        sees = ([seat] if seat else []) if self.to_act else SEATS
        return _as_json_data(board(self._record.play.state, sees))

    def record(self) -> dict[str, Any]:
        """The record, ready for `json.dumps`."""
        return self._record.to_data()

    def __repr__(self) -> str:
        return f"<Position after {len(self.steps)} steps, to act: {self.to_act}>"


def _as_json_data(value: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
