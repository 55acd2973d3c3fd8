"""A comparison of two card sets, for its page and for the terminal."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Any, Final, NamedTuple

from hemloch.bots.counterparts import Counterpart, Likeness, LinedUp, line_up
from hemloch.bots.differences import CONFIDENCE, Figure, PairedTally, differences
from hemloch.bots.network import network_for
from hemloch.bots.paired_deals import ComparisonSpec
from hemloch.engine import CardSet
from hemloch.engine.cards import ITEMS
from hemloch.wording import comparison as words
from hemloch.wording.cards import goal_text, kind_name
from hemloch.wording.editor import chart_label

_SHARES: Final = ("first_player_wins", "picked_first", "spoil_used", "holder_wins", "goal_met")
_ALTERED: Final = (Likeness.CHANGED, Likeness.NEW)


class Row(NamedTuple):
    """One figure. `label` names its card, if it has one, and `altered` says that its rules differ.

    The interval's ends are rounded outwards to the digits that are shown, and `is_clear` goes by
    those, so the words never disagree with the numbers.
    """

    kind: str
    label: str
    altered: bool
    deals: int
    value: float
    against: float
    low: float
    high: float

    @property
    def is_share(self) -> bool:
        return self.kind in _SHARES

    @property
    def difference(self) -> float:
        return self.value - self.against

    @property
    def is_clear(self) -> bool:
        return not self.low <= 0 <= self.high

    @property
    def shown(self) -> dict[str, str]:
        """The numbers as a page writes them."""
        plain = {
            it: words.figure_text(getattr(self, it), self.is_share) for it in ("value", "against")
        }
        gaps = ("difference", "low", "high")
        return plain | {it: words.gap_text(getattr(self, it), self.is_share) for it in gaps}

    @property
    def before_and_after(self) -> str:
        return words.before_and_after_text(self.kind, self.shown["against"], self.shown["value"])

    @property
    def heading(self) -> str:
        return words.figure_heading(self.kind)

    @property
    def finding(self) -> str:
        return words.finding_text(self.kind, self.label, self.low > 0) if self.is_clear else ""


class ComparisonView(NamedTuple):
    """`findings` are the clear rows: those of altered cards first, and then the clearest."""

    verdict: str
    changes: list[str]
    findings: list[Row]
    by_kind: dict[str, list[Row]]
    has_house_set: bool


def comparison_view(spec: ComparisonSpec, tally: PairedTally) -> ComparisonView:
    lined_up, found = line_up(spec.balance.cards, spec.against), differences(tally)
    by_kind: dict[str, list[Row]] = {}
    for figure, label, altered in _figures(spec.balance.cards, lined_up):
        if it := found.get(figure):
            kind, gap = figure[0], it.ours - it.theirs
            scale = 1000 if kind in _SHARES else 100
            ends = floor((gap - it.reach) * scale) / scale, ceil((gap + it.reach) * scale) / scale
            row = Row(kind, label, altered, it.deals, it.ours, it.theirs, *ends)
            by_kind.setdefault(kind, []).append(row)
    findings = [row for rows in by_kind.values() for row in rows if row.is_clear]
    findings.sort(key=lambda it: (not it.altered, -abs(it.difference) / (it.high - it.low)))
    changes = [words.change_text(pair) for _, pair in _changed_cards(lined_up)]
    if lined_up.cards.supply != lined_up.against.supply:
        changes.append(words.supply_change_text())
    verdict = words.verdict_text(lined_up.same_rules, len(found), len(findings))
    has_house_set = any(network_for(it).cards for it in (lined_up.cards, lined_up.against))
    return ComparisonView(verdict, changes, findings, by_kind, has_house_set)


def _items(lined_up: LinedUp) -> Iterator[Counterpart]:
    for item in ITEMS:
        same, name = (
            lined_up.cards.items.of(item) == lined_up.against.items.of(item),
            kind_name(item),
        )
        yield Counterpart(item, name, name, Likeness.UNCHANGED if same else Likeness.CHANGED)


def _changed_cards(lined_up: LinedUp) -> list[tuple[str, Counterpart]]:
    kinds = {
        "district": lined_up.districts,
        "spoil": lined_up.spoils,
        "item": tuple(_items(lined_up)),
        "agenda": lined_up.agendas,
    }
    pairs = ((kind, it) for kind, some in kinds.items() for it in some)
    return [(kind, it) for kind, it in pairs if it.likeness != Likeness.UNCHANGED]


def _figures(cards: CardSet, lined_up: LinedUp) -> Iterator[tuple[Figure, str, bool]]:
    """Each figure in the order shown, with its label and whether its card is altered."""
    for kind in ("first_player_wins", "score", "margin"):
        yield (kind,), "", False
    for kind, some in (
        ("picked_first", lined_up.spoils),
        ("spoil_used", lined_up.spoils),
        ("item_used", tuple(_items(lined_up))),
    ):
        for it in some:
            yield (kind, it.id), words.counterpart_label(it), it.likeness in _ALTERED
    for it in lined_up.districts:
        for face in ("front", "back"):
            label = chart_label(face, district=words.counterpart_label(it))
            yield ("scheme_triggered", it.id, face), label, it.likeness in _ALTERED
    for it in lined_up.agendas:
        name, altered = words.counterpart_label(it), it.likeness in _ALTERED
        yield ("holder_wins", it.id), name, altered
        for index, goal in enumerate(it.goals):
            label = chart_label("goal", agenda=name, goal=goal_text(cards, goal))
            yield ("goal_met", it.id, str(index)), label, altered


def comparison_data(spec: ComparisonSpec, tally: PairedTally) -> dict[str, Any]:
    view, lined_up = comparison_view(spec, tally), line_up(spec.balance.cards, spec.against)
    return {
        "cards": spec.balance.cards.id,
        "against": spec.against.id,
        "level": spec.balance.level,
        "seed": spec.balance.seed,
        "matches": tally.deals,
        "confidence": CONFIDENCE,
        "same_rules": lined_up.same_rules,
        "same_supply": lined_up.cards.supply == lined_up.against.supply,
        "changes": [
            {"kind": kind, "name": it.name, "against": it.former, "change": it.likeness.value}
            for kind, it in _changed_cards(lined_up)
        ],
        "verdict": view.verdict,
        "findings": [it.finding for it in view.findings],
        "figures": [
            {
                "figure": it.kind,
                "card": it.label or None,
                "deals": it.deals,
                "value": round(it.value, 4),
                "against": round(it.against, 4),
                "difference": round(it.difference, 4),
                "interval": [it.low, it.high],
                "clear": it.is_clear,
            }
            for rows in view.by_kind.values()
            for it in rows
        ],
    }
