"""What the pages call a card set. A house set's own name is stored in matches, so it stays."""

from hemloch.engine import CardSet
from hemloch.formats.shipped import NEWEST_SET, is_shipped
from hemloch.wording.language import _, card_name


def set_title(cards: CardSet) -> str:
    if not is_shipped(cards):
        return card_name(cards.name)
    return house_title() if cards.id == NEWEST_SET else _("House cards, first edition")


def house_title() -> str:
    return _("House cards")
