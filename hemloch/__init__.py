"""Hemloch's public Python interface: the rules, card sets and records. See docs/python.md."""

from collections.abc import Iterable
from typing import Any

import msgspec

from app import engine
from app.engine import CardSet, IllegalStep
from app.engine.view import board
from app.formats.cards import CardSetError, read_card_set
from app.formats.records import RecordError, read_record, record_data
from app.formats.shipped import house_cards

__all__ = ["CardSet", "CardSetError", "IllegalStep", "Position", "RecordError", "read_card_set"]


class Position:
    """A match after some steps. It never changes: `after` gives the next position."""

    __slots__ = ("_play", "_resigned")

    def __init__(
        self, cards: CardSet | None = None, backs: Iterable[str] = (), agendas: bool = False
    ) -> None:
        """The table before any step, with the house cards unless others are given."""
        self._play = engine.Playthrough.of(engine.setup_of(cards or house_cards(), backs, agendas))
        self._resigned: str | None = None

    @classmethod
    def _at(cls, play: engine.Playthrough, resigned: str | None = None) -> "Position":
        position = cls.__new__(cls)
        position._play, position._resigned = play, resigned
        return position

    @classmethod
    def from_record(cls, record: str | bytes) -> "Position":
        """The position at the end of a record's JSON text. Raises RecordError."""
        read = read_record(record)
        return cls._at(read.play, read.resigned)

    @property
    def steps(self) -> tuple[str, ...]:
        return self._play.steps

    @property
    def to_act(self) -> str | None:
        """`orange`, `blue`, `chance`, or None at the end."""
        return None if self._resigned else self._play.to_act

    @property
    def options(self) -> tuple[str, ...]:
        return self._play.state.decision.options if self.to_act else ()

    @property
    def weights(self) -> tuple[int, ...]:
        """How many cards lie behind each of chance's options; all 1 for a seat."""
        if self.to_act == engine.CHANCE:
            return self._play.state.decision.weights
        return (1,) * len(self.options)

    @property
    def result(self) -> dict[str, Any] | None:
        """The result as the API gives it, or None until the end."""
        resigned = self._resigned
        outcome = engine.resignation(resigned) if resigned else engine.result(self._play.state)
        return _plain(outcome) if outcome else None

    def after(self, *steps: str) -> "Position":
        """Raises IllegalStep, whose message is the reason."""
        if self._resigned and steps:
            raise IllegalStep(steps[0], "The match is over.")
        return self._at(self._play.after(steps), self._resigned)

    def board(self, seat: str | None = None) -> dict[str, Any]:
        """The API's `board`, as that seat or a spectator sees it."""
        if seat not in (None, *engine.SEATS):
            raise ValueError(f"seat must be orange, blue or None, not {seat!r}")
        return _plain(board(self._play.state, [seat or ""] if self.to_act else engine.SEATS))

    def record(self) -> dict[str, Any]:
        """The record, ready for `json.dumps`."""
        return record_data(self._play, self._resigned)

    def __repr__(self) -> str:
        return f"<Position after {len(self.steps)} steps, to act: {self.to_act}>"


def _plain(value: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
