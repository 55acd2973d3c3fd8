"""What each printed card says. Minions, Leaders and Markers come from the box."""

from typing import NamedTuple

from hemloch.engine import CardSet
from hemloch.engine.cards import LEADER, SERVITOR, Agenda, DistrictCard, Spoil
from hemloch.formats.icons import default_icon
from hemloch.wording import printing
from hemloch.wording.cards import amount, district_name, goal_text, kind_name
from hemloch.wording.effects import effects_text
from hemloch.wording.language import card_name


class Paragraph(NamedTuple):
    """One with an `icon` is a bold line beside it."""

    text: str
    icon: str = ""


class PrintedFace(NamedTuple):
    """`hue` is a kind, as in the class `k-ghoul`. The picture is an `icon`, or else the skyline of
    that hue with a District's `grid` or a Night's `markers` on it."""

    label: str
    name: str
    hue: str
    paragraphs: tuple[Paragraph, ...]
    icon: str = ""
    grid: tuple[str, ...] = ()
    markers: int = 0

    @property
    def is_sequel(self) -> bool:
        """Whether it only holds the rest of another card's text."""
        return not (self.icon or self.grid or self.markers)


def district_face(cards: CardSet, district: DistrictCard, back: bool) -> PrintedFace:
    face = district.back if back else district.front
    paragraphs = (
        Paragraph(printing.home_text(district.home), district.home),
        Paragraph(printing.schemers_text((face.schemer, SERVITOR)), face.schemer),
        Paragraph(effects_text(cards, face.scheme)),
    )
    label = printing.district_label(cards.districts.index(district) + 1, back)
    return PrintedFace(label, card_name(district.name), district.home, paragraphs, grid=face.grid)


def night_face(district: DistrictCard, markers: int) -> PrintedFace:
    paragraphs = (
        Paragraph(amount("marker", markers), "moon"),
        Paragraph(printing.seizure_text()),
    )
    name = card_name(district.name)
    return PrintedFace(printing.label("night"), name, district.home, paragraphs, markers=markers)


def spoil_face(cards: CardSet, spoil: Spoil) -> PrintedFace:
    first, *others = dict.fromkeys(spoil.minions)
    paragraphs = [Paragraph(kind_name(first), first)]
    paragraphs += [Paragraph(printing.or_minion(kind), kind) for kind in others]
    if spoil.leader:
        paragraphs.append(Paragraph(printing.or_leader(district_name(cards, spoil.leader)), LEADER))
    paragraphs.append(Paragraph(effects_text(cards, spoil.ability)))
    icon = spoil.icon or default_icon("spoil", spoil.id)
    return PrintedFace(printing.label("spoil"), card_name(spoil.name), first, (*paragraphs,), icon)


def agenda_face(cards: CardSet, agenda: Agenda) -> PrintedFace:
    paragraphs: list[Paragraph] = []
    for goal in agenda.goals:
        paragraphs.append(Paragraph(printing.influence_text(goal.influence), "influence"))
        paragraphs.append(Paragraph(goal_text(cards, goal)))
    name, icon = card_name(agenda.name), agenda.icon or default_icon("agenda", agenda.id)
    return PrintedFace(printing.label("agenda"), name, "agenda", (*paragraphs,), icon)


def item_face(cards: CardSet, kind: str) -> PrintedFace:
    paragraphs = (Paragraph(effects_text(cards, cards.items.of(kind))),)
    return PrintedFace(printing.label("item"), kind_name(kind), kind, paragraphs, kind)
