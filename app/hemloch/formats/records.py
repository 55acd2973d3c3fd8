"""Reads and writes the record of a match."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from msgspec import Struct

from hemloch import engine
from hemloch.engine import RULES_VERSION, SEATS, Actor, BadStep, BySeat, CardSet, Playthrough, Setup
from hemloch.engine.ending import OUTCOMES, Forfeit, Outcome, Reason, opposite_outcome
from hemloch.formats.bot_mark import bot_seats, marked, unmarked
from hemloch.formats.cards import card_set_from
from hemloch.formats.fields import MISSING, Field, intended_word, keyword
from hemloch.formats.mistakes import BadDocument, Mistake
from hemloch.formats.parsing import decode_text, from_json
from hemloch.formats.shipped import SHIPPED, is_shipped, shipped_cards

FORMAT: Final = "hemloch-record/1"
LARGEST_RECORD: Final = 512 * 1024
_ENDINGS: Final = {
    Reason.RESIGNED: "resigned",
    Reason.TIME: "out_of_time",
    Reason.AWARDED: "awarded_to",
}


class Record(Struct, frozen=True):
    play: Playthrough
    forfeit: Forfeit | None = None
    names: BySeat[str] = BySeat("", "")

    @property
    def result(self) -> engine.Result | None:
        return engine.result(self.play.state, self.forfeit)

    @property
    def to_act(self) -> Actor | None:
        return None if self.forfeit else self.play.to_act

    @property
    def options(self) -> tuple[str, ...]:
        return () if self.forfeit else self.play.state.decision.options

    def to_data(self) -> dict[str, Any]:
        return record_data(self.play.state.setup, self.play.steps, self.forfeit, self.names)


def record_data(
    setup: Setup, steps: Iterable[str], forfeit: Forfeit | None, names: BySeat[str]
) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": FORMAT,
        "rules": RULES_VERSION,
        "cards": setup.cards.id if is_shipped(setup.cards) else setup.cards.to_data(),
        "backs": list(setup.backs),
        "agendas": setup.agendas,
        "steps": list(steps),
    }
    if forfeit:
        data[_ENDINGS[forfeit.reason]] = _ending_side(forfeit.reason, forfeit.seat)
    if given := {seat: unmarked(name) for seat, name in names.items() if name}:
        data["names"] = given
    if bots := bot_seats(names):
        data["bot_seats"] = list(bots)
    return data


def read_record(raw: bytes | str) -> Record:
    return record_from(from_json(decode_text(raw, LARGEST_RECORD)))


def record_from(data: object) -> Record:
    """An already parsed record, checked by replaying it. Raises BadDocument."""
    root = Field(data, "", "", [])
    if not isinstance(data, dict):
        raise BadDocument.because("not-a-record", value=data)
    if root.peek("spoils") is not MISSING and root.peek("steps") is MISSING:
        raise BadDocument.because("a-card-set")
    optional = ("backs", "agendas", *_ENDINGS.values(), "names")
    top = root.fields(("format", "rules", "cards", "steps"), optional, open_ended=True, fits=_fits)
    if isinstance(top["names"].value, dict):
        top["names"].fields((), SEATS, open_ended=True, fits=_fits)
    top["format"].word("format", (FORMAT,))
    top["rules"].number(RULES_VERSION, RULES_VERSION)
    root.raise_mistakes()
    cards = _cards(top["cards"].value)
    places = [district.id for district in cards.districts]
    shown = top["backs"].entries(0, len(places)) if top["backs"].given else ()
    backs = [entry.word("back", places) for entry in shown]
    agendas = top["agendas"].flag()
    forfeit = _forfeit(top)
    root.raise_mistakes()
    play = _replay(Playthrough.of(engine.setup_of(cards, backs, agendas)), top["steps"].value)
    if forfeit and play.state.over:
        code = "resigned-too-late" if forfeit.reason == Reason.RESIGNED else "ended-too-late"
        raise BadDocument.because(code, seat=forfeit.seat, key=_ENDINGS[forfeit.reason])
    names = BySeat.of(lambda seat: _name(top["names"], root.peek("bot_seats"), seat))
    return Record(play, forfeit, names)


def _name(names: Field, bots: object, seat: str) -> str:
    """Names only label a record, so one that cannot be shown is left out."""
    name = Field(names.peek(seat), seat, "", []).name()
    return marked(name) if name and isinstance(bots, list) and seat in bots else name


def _fits(key: str, value: object) -> bool:
    """Whether the value looks like one for that key."""
    if key in _ENDINGS.values():
        return isinstance(value, str) and bool(intended_word(keyword(value), OUTCOMES))
    if key == "agendas":
        return Field(value, key, "", []).flag()
    if key == "names":
        return isinstance(value, dict) and any(seat in value for seat in SEATS)
    kinds: dict[str, type] = {"backs": list, **dict.fromkeys(SEATS, str)}
    return isinstance(value, kinds.get(key, object))


def _forfeit(top: Mapping[str, Field]) -> Forfeit | None:
    given = [(reason, key) for reason, key in _ENDINGS.items() if top[key].given]
    if len(given) > 1:
        raise BadDocument.because("two-endings", key=given[0][1], other=given[1][1])
    for reason, key in given:
        words = OUTCOMES if reason == Reason.AWARDED else SEATS
        word = top[key].word("resigned" if reason == Reason.RESIGNED else "seat", words)
        return Forfeit(_ending_side(reason, word), reason) if word in words else None
    return None


def _ending_side(reason: Reason, side: Outcome) -> Outcome:
    """Between a forfeit's loser and a record's value: the winner for an award, else the loser."""
    return opposite_outcome(side) if reason == Reason.AWARDED else side


def _cards(cards: object) -> CardSet:
    if isinstance(cards, str):
        if keyword(cards) in SHIPPED:
            return shipped_cards(keyword(cards))
        raise BadDocument.because("unknown-set", value=cards, words=sorted(SHIPPED))
    try:
        return card_set_from(cards)
    except BadDocument as bad:
        inside = [Mistake("cards", "inside", {"mistake": it}) for it in bad.mistakes]
        raise BadDocument(inside) from None


def _replay(start: Playthrough, steps: object) -> Playthrough:
    if not isinstance(steps, list):
        raise BadDocument.because("not-a-list", key="steps", value=steps)
    try:
        # No option is empty, so the replay stops at the first entry that is not text.
        return start.after(keyword(step) if isinstance(step, str) else "" for step in steps)
    except BadStep as bad:
        step = steps[bad.index]
        code = "bad-step" if isinstance(step, str) else "step-not-text"
        raise BadDocument.because(code, step=bad.index + 1, value=step, fault=bad.fault) from None
