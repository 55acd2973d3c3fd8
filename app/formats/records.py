"""Reads and writes the record of a match."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final

from app import engine
from app.engine import RULES_VERSION, SEATS, CardSet, IllegalStep, Playthrough, Result, setup_of
from app.formats.cards import CardSetError, card_set_from
from app.formats.fields import MISSING, Field, TooManyMistakes, described, keyword, tidy_name
from app.formats.shipped import HOUSE, house_cards
from app.formats.text import Unreadable, from_json, quoted, text_of

FORMAT: Final = "hemloch-record/1"
LARGEST_RECORD: Final = 512 * 1024


class RecordError(ValueError):
    """A record that cannot be replayed. `step` counts from 1, if the fault lies in one."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step


@dataclass(frozen=True, slots=True)
class Record:
    play: Playthrough
    resigned: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)

    @property
    def result(self) -> Result | None:
        if self.resigned:
            return engine.resignation(self.resigned)
        return engine.result(self.play.state)

    @property
    def to_act(self) -> str | None:
        return None if self.resigned else self.play.to_act

    @property
    def options(self) -> tuple[str, ...]:
        return () if self.resigned else self.play.state.decision.options


def record_data(
    play: Playthrough, resigned: str | None = None, names: Mapping[str, str] | None = None
) -> dict[str, Any]:
    setup = play.state.setup
    data: dict[str, Any] = {
        "format": FORMAT,
        "rules": RULES_VERSION,
        "cards": HOUSE if setup.cards == house_cards() else setup.cards.to_data(),
        "backs": list(setup.backs),
        "agendas": setup.agendas,
        "steps": list(play.steps),
    }
    if resigned:
        data["resigned"] = resigned
    if names:
        data["names"] = dict(names)
    return data


def read_record(raw: bytes | str) -> Record:
    try:
        return record_from(from_json(text_of(raw, LARGEST_RECORD)))
    except Unreadable as fault:
        raise RecordError(str(fault)) from None


def record_from(data: object) -> Record:
    """An already parsed record, checked by replaying it."""
    if not isinstance(data, dict):
        raise RecordError(f"a record must be a JSON object, not {described(data)}")
    root = Field(data, "", "", [])
    if root.peek("spoils") is not MISSING and root.peek("steps") is MISSING:
        raise RecordError("this is a card set, not the record of a match")
    try:
        return _record(root)
    except TooManyMistakes:
        raise RecordError(root.mistakes[0]) from None


def _record(root: Field) -> Record:
    top = root.table(
        ("format", "rules", "cards", "steps"),
        ("backs", "agendas", "resigned", "names"),
        open_ended=True,
    )
    top["format"].word("format", (FORMAT,))
    top["rules"].number(RULES_VERSION, RULES_VERSION)
    _stop_at_mistakes(root)
    cards = _cards(top["cards"])
    places = [district.id for district in cards.districts]
    shown = top["backs"].entries(0, len(places)) if top["backs"].given else ()
    backs = [entry.word("district in backs", places) for entry in shown]
    agendas = top["agendas"].flag()
    resigned = top["resigned"].word("resigned seat", SEATS) if top["resigned"].given else None
    _stop_at_mistakes(root)
    play = _replay(Playthrough.of(setup_of(cards, backs, agendas)), top["steps"].value)
    if resigned and play.state.over:
        raise RecordError(f"{resigned} cannot have resigned: the steps finish the match")
    return Record(play, resigned, _names(top["names"]))


def _stop_at_mistakes(root: Field) -> None:
    if root.mistakes:
        raise RecordError("\n".join(root.mistakes))


def _cards(cards: Field) -> CardSet:
    if isinstance(cards.value, str):
        if keyword(cards.value) == HOUSE:
            return house_cards()
        raise RecordError(
            f'unknown card set {quoted(cards.value)}; cards must be "{HOUSE}" or a whole set'
        )
    try:
        return card_set_from(cards.value)
    except CardSetError as error:
        raise RecordError("\n".join(f"cards: {mistake}" for mistake in error.mistakes)) from None


def _replay(start: Playthrough, steps: object) -> Playthrough:
    if not isinstance(steps, list):
        raise RecordError(f"steps must be a list in square brackets, not {described(steps)}")
    try:
        # No option is empty, so the replay stops at the first entry that is not text.
        return start.after(keyword(step) if isinstance(step, str) else "" for step in steps)
    except IllegalStep as refusal:
        number, step = refusal.index + 1, steps[refusal.index]
        if isinstance(step, str):
            raise RecordError(f"step {number} {quoted(step)}: {refusal.reason}", number) from None
        raise RecordError(f"step {number} must be text, not {described(step)}", number) from None


def _names(names: Field) -> dict[str, str]:
    """Names only label a record, so one that cannot be shown is left out."""
    found = {}
    for seat in SEATS:
        if isinstance(name := names.peek(seat), str):
            with suppress(ValueError):
                found[seat] = tidy_name(name)
    return found
