"""The part of a form that chooses a card set; templates/cards/choice.html draws it."""

from typing import Final, NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from hemloch.engine import CardSet
from hemloch.formats.cards import LARGEST_CARD_SET, read_card_set
from hemloch.formats.mistakes import BadDocument
from hemloch.formats.shipped import HOUSE, NEWEST
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services import cardsets
from hemloch.web.http.forms import document, typed
from hemloch.wording.mistakes import mistakes_text
from hemloch.wording.refusals import refusal_text

# No set's id has an underscore.
OWN: Final = "_own"


class CardChoice(NamedTuple):
    """`chosen` is the id of one of the `sets`, or OWN. `cards` is None if there are `mistakes`."""

    sets: dict[str, str]
    chosen: str
    text: str = ""
    cards: CardSet | None = None
    mistakes: tuple[str, ...] = ()

    @property
    def own(self) -> bool:
        return self.chosen == OWN


def backs_in(form: FormData) -> tuple[str, ...]:
    """The Districts to turn over, as row numbers, since any card set has four."""
    return tuple(row for row in "0123" if row in form.getlist("backs"))


async def first_choice(runtime: Runtime, set_id: str = NEWEST) -> CardChoice:
    """For a form not yet sent. An unknown id, as from an old link, gives the newest house set."""
    sets = await cardsets.names(runtime)
    if set_id == OWN:
        return CardChoice(sets, OWN)
    chosen = set_id if set_id in sets else NEWEST
    return CardChoice(sets, chosen, cards=await cardsets.find(runtime, chosen))


async def read_choice(runtime: Runtime, form: FormData) -> CardChoice:
    sets, sent = await cardsets.names(runtime), await document(form, "cards", LARGEST_CARD_SET)
    chosen, text = typed(form, "cards") or (OWN if sent else HOUSE), sent.text if sent else ""
    try:
        if chosen != OWN:
            cards = await cardsets.find(runtime, chosen)
        elif sent:
            cards = await run_in_threadpool(read_card_set, sent.raw)
        else:
            raise BadDocument.because("no-cards")
    except BadDocument as bad:
        return CardChoice(sets, OWN, text, mistakes=mistakes_text(bad.mistakes))
    except Refusal as refusal:
        return CardChoice(sets, NEWEST, text, mistakes=(refusal_text(refusal),))
    return CardChoice(sets, OWN if chosen == OWN else cards.id, text, cards)
