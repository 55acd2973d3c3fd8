"""A whole set, eight cards to a sheet."""

from typing import Final

from hemloch.engine import CardSet
from hemloch.engine.cards import ITEMS
from hemloch.views.printing import faces
from hemloch.views.printing.fitting import PrintedCard, fit

_PER_SHEET: Final = 8


def sheets_of(cards: CardSet) -> list[list[PrintedCard]]:
    """Items come last, as many as the supply has, so that their sheets are easy to leave out."""
    single = [
        *(faces.district_face(cards, it, back) for it in cards.districts for back in (False, True)),
        *(faces.night_face(it, markers) for it in cards.districts for markers in it.nights),
        *(faces.spoil_face(cards, it) for it in cards.spoils),
        *(faces.agenda_face(cards, it) for it in cards.agendas),
    ]
    printed = [card for face in single for card in fit(face)]
    for kind in filter(cards.supply.of, ITEMS):
        item, *sequels = fit(faces.item_face(cards, kind))
        printed += [item] * cards.supply.of(kind) + sequels
    return [printed[at : at + _PER_SHEET] for at in range(0, len(printed), _PER_SHEET)]
