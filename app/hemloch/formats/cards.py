"""Reads a card set, and finds every mistake in it at once."""

from collections.abc import Callable, Sequence
from typing import Final, TypeVar

from hemloch.engine import CardSet
from hemloch.engine.cards import (
    DEALT,
    ITEMS,
    MINIONS,
    SUPPLY_KINDS,
    Agenda,
    DistrictCard,
    Effect,
    Face,
    Goal,
    Items,
    Spoil,
    Supply,
)
from hemloch.engine.grid import largest_group, spaces_of
from hemloch.engine.setup import MARKERS
from hemloch.formats.documents import from_json, from_toml, text_of
from hemloch.formats.fields import Field, keyword, nearest
from hemloch.formats.mistakes import BadDocument, Mistake

LARGEST_CARD_SET: Final = 128 * 1024
SCOPES: Final = ("here", "elsewhere", "anywhere")
EFFECT_KEYS: Final = {
    "take": ("item",),
    "ready": (),
    "recruit": ("minion",),
    "play": ("minion", "where"),
    "deploy": ("where",),
    "withdraw": ("where",),
    "move": ("whose", "from", "to"),
    "discard": ("whose", "where"),
    "mark": ("where",),
    "shift": ("whose", "where"),
    "support": (),
}
GOAL_KEYS: Final = {
    "majority": ("district",),
    "districts": ("count",),
    "group": ("count",),
    "cohort": ("count",),
    "item-kinds": ("count",),
}
_EFFECT_WORDS: Final = {
    "item": ("item", (*ITEMS, "any")),
    "minion": ("minion", (*MINIONS, "any")),
    "whose": ("owner", ("own", "rival")),
    "where": ("scope", SCOPES),
    "from": ("scope", SCOPES),
    "to": ("scope", SCOPES),
}
_GRID_SIDE: Final = 5

Card = TypeVar("Card", DistrictCard, Spoil, Agenda)


def read_card_set(raw: bytes | str) -> CardSet:
    """A file or pasted text, in TOML or in the JSON form that records use. Raises BadDocument."""
    text = text_of(raw, LARGEST_CARD_SET)
    return card_set_from(from_json(text) if text.lstrip().startswith("{") else from_toml(text))


def card_set_from(data: object) -> CardSet:
    root = Field(data, "", "", [])
    if not isinstance(data, dict):
        raise BadDocument.because("not-a-card-set", value=data)
    if root.peek("format") == "hemloch-record/1":
        raise BadDocument.because("a-record")
    cards = _card_set(root)
    root.stop_at_mistakes()
    return cards


def doubts(cards: CardSet) -> list[Mistake]:
    """What is valid but probably a slip: the goals that no match can meet."""
    faces = [face for card in cards.districts for face in (card.front, card.back)]
    most = {
        "districts": len(cards.districts),
        "item-kinds": sum(cards.supply.of(item) > 0 for item in ITEMS),
        "group": min(MARKERS, max(largest_group(spaces_of(face.grid)) for face in faces)),
    }
    return [
        Mistake(f'agendas[{number}] "{it.name}", goals[{index}]', "out-of-reach", {"most": reach})
        for number, it in enumerate(cards.agendas, 1)
        for index, goal in enumerate(it.goals, 1)
        if goal.count > (reach := most.get(goal.need, goal.count))
    ]


def _card_set(root: Field) -> CardSet:
    top = root.fields(("format", "id", "name", "supply", "items", "districts", "spoils", "agendas"))
    format_, id_, name = top["format"].number(1, 1), top["id"].id(), top["name"].name()
    stock = top["supply"].fields(SUPPLY_KINDS)
    supply = Supply(**{k: stock[k].number(2 if k in DEALT else 0, 50) for k in SUPPLY_KINDS})
    uses = top["items"].fields(ITEMS)
    items = Items(**{item: _effects(uses[item], has_here=False) for item in ITEMS})
    districts = _cards(top["districts"], 4, _district, distinct=("id", "home"))
    places = [district.id for district in districts]
    spoils = _cards(top["spoils"], 10, lambda field: _spoil(field, places))
    agendas = _cards(top["agendas"], 4, lambda field: _agenda(field, places))
    return CardSet(format_, id_, name, supply, items, districts, spoils, agendas)


def _cards(
    field: Field, count: int, read: Callable[[Field], Card], distinct: Sequence[str] = ("id",)
) -> tuple[Card, ...]:
    cards = []
    first: dict[tuple[str, str], str] = {}
    for entry in field.entries(count, count):
        cards.append(card := read(entry))
        for key in distinct:
            value = getattr(card, key)
            if value and first.setdefault((key, value), entry.title) != entry.title:
                entry.inside.note("taken", key=key, value=value, other=first[key, value])
    return tuple(cards)


def _district(field: Field) -> DistrictCard:
    card = field.fields(("id", "name", "home", "nights", "front", "back"))
    return DistrictCard(
        id=card["id"].id(),
        name=card["name"].name(),
        home=card["home"].word("home", DEALT),
        nights=tuple(night.number(1, 6) for night in card["nights"].entries(2, 2)),
        front=_face(card["front"]),
        back=_face(card["back"]),
    )


def _face(field: Field) -> Face:
    face = field.fields(("grid", "schemer", "scheme"))
    return Face(
        _grid(face["grid"]), face["schemer"].word("schemer", DEALT), _effects(face["scheme"])
    )


def _grid(field: Field) -> tuple[str, ...]:
    entries = list(field.entries(1, _GRID_SIDE))
    # An indent that only some rows have may be meant as a gap, so it stays and is refused.
    typed = [entry.value for entry in entries if isinstance(entry.value, str)]
    indent = min((len(row) - len(row.lstrip()) for row in typed), default=0)
    rows = []
    for entry in entries:
        row = entry.value[indent:].rstrip() if isinstance(entry.value, str) else ""
        if 1 <= len(row) <= _GRID_SIDE and not row.strip("#."):
            rows.append(row)
        else:
            entry.expected("not-a-row", most=_GRID_SIDE)
    widths = [len(row) for row in rows]
    if len(set(widths)) > 1:
        field.note("ragged-grid", widths=", ".join(map(str, widths)))
    if rows and len(rows) == len(entries) and "#" not in "".join(rows):
        field.note("no-space")
    return tuple(rows)


def _spoil(field: Field, places: Sequence[str]) -> Spoil:
    card = field.fields(("id", "name", "minions", "ability"), ("leader",))
    return Spoil(
        id=card["id"].id(),
        name=card["name"].name(),
        minions=tuple(entry.word("minion", MINIONS) for entry in card["minions"].entries(1, 2)),
        leader=_place(card["leader"], places) if card["leader"].given else "",
        ability=_effects(card["ability"]),
    )


def _place(field: Field, places: Sequence[str]) -> str:
    # While a District's id is unreadable, a mention of it would only repeat that mistake.
    return field.word("district", places) if places and all(places) else ""


def _agenda(field: Field, places: Sequence[str]) -> Agenda:
    card = field.fields(("id", "name", "goals"))
    return Agenda(
        id=card["id"].id(),
        name=card["name"].name(),
        goals=tuple(_goal(entry, places) for entry in card["goals"].entries(2, 2)),
    )


def _meant(field: Field, key: str, kinds: Sequence[str]) -> str | None:
    """The kind of effect or goal, even if misspelt, since it decides which keys belong."""
    value = field.peek(key)
    return nearest(keyword(value), kinds) if isinstance(value, str) else None


def _goal(field: Field, places: Sequence[str]) -> Goal:
    if meant := _meant(field, "need", list(GOAL_KEYS)):
        goal = field.fields(("need", *GOAL_KEYS[meant], "influence"))
    else:
        goal = field.fields(("need", "influence"), ("district", "count"))
    return Goal(
        need=goal["need"].word("need", GOAL_KEYS),
        district=_place(goal["district"], places) if "district" in goal else "",
        count=goal["count"].number(1, 99) if "count" in goal else 0,
        influence=goal["influence"].number(0, 99),
    )


def _effects(field: Field, has_here: bool = True) -> tuple[Effect, ...]:
    return tuple(_effect(entry, has_here) for entry in field.entries(1, 4))


def _effect(field: Field, has_here: bool) -> Effect:
    if meant := _meant(field, "do", list(EFFECT_KEYS)):
        optional = ("leaders",) if meant == "discard" else ()
        effect = field.fields(("do", *EFFECT_KEYS[meant]), optional)
    else:
        effect = field.fields(("do",), (*_EFFECT_WORDS, "leaders"))
    do = effect["do"].word("effect", EFFECT_KEYS)
    words = {key: effect[key].word(*known) for key, known in _EFFECT_WORDS.items() if key in effect}
    for key, word in words.items():
        if not has_here and word in ("here", "elsewhere"):
            effect[key].note("no-here", value=word)
    if has_here and words.get("from") == words.get("to") == "here":
        effect["do"].note("here-to-here")
    leaders = "leaders" in effect and effect["leaders"].flag()
    origin = words.pop("from", "")
    return Effect(do, from_=origin, leaders=leaders, **words)
