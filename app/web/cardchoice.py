"""The part of a form that chooses a card set; templates/cards/choice.html draws it."""

from dataclasses import dataclass
from typing import Final

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from app.engine import CardSet
from app.formats.cards import LARGEST_CARD_SET, CardSetError, read_card_set
from app.formats.shipped import HOUSE
from app.services import cardsets
from app.services.cardsets import Offer
from app.services.core import Core
from app.services.refusal import Refusal
from app.web.uploads import document, typed

# No set's id has an underscore.
OWN: Final = "_own"


@dataclass(frozen=True, slots=True)
class CardChoice:
    """`chosen` is an offer's id or OWN. `cards` is None if there are `mistakes`."""

    offers: tuple[Offer, ...]
    chosen: str
    text: str = ""
    cards: CardSet | None = None
    mistakes: tuple[str, ...] = ()

    @property
    def own(self) -> bool:
        return self.chosen == OWN


async def first_choice(core: Core, set_id: str = HOUSE) -> CardChoice:
    """For a form not yet sent. An unknown id, as from an old link, gives the house set."""
    offers = await cardsets.offers(core)
    if set_id == OWN:
        return CardChoice(offers, OWN)
    chosen = set_id if any(offer.id == set_id for offer in offers) else HOUSE
    return CardChoice(offers, chosen, cards=await cardsets.find(core, chosen))


async def read_choice(core: Core, form: FormData) -> CardChoice:
    offers, sent = await cardsets.offers(core), await document(form, "cards", LARGEST_CARD_SET)
    chosen, text = typed(form, "cards") or (OWN if sent else HOUSE), sent.text if sent else ""
    try:
        if chosen != OWN:
            cards = await cardsets.find(core, chosen)
        elif sent:
            cards = await run_in_threadpool(read_card_set, sent.raw)
        else:
            raise CardSetError(["Choose a file, or paste a card set."])
    except CardSetError as error:
        return CardChoice(offers, OWN, text, mistakes=error.mistakes)
    except Refusal as refusal:
        return CardChoice(offers, HOUSE, text, mistakes=(refusal.message,))
    return CardChoice(offers, OWN if chosen == OWN else cards.id, text, cards)
