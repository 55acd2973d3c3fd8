"""The card sets on offer to everyone: the house set, and those that an operator installed."""

from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from app.engine import CardSet
from app.formats.fields import ID, advice, keyword
from app.formats.shipped import HOUSE, house_cards
from app.formats.text import quoted
from app.services import keys
from app.services.core import Core
from app.services.refusal import Refusal
from app.storage import cardsets
from app.storage.matches import Conflict


class Offer(NamedTuple):
    id: str
    name: str


async def offers(core: Core) -> tuple[Offer, ...]:
    """The house set, then the others by name."""
    installed = [Offer(*each) for each in (await core.db.read(cardsets.names)).items()]
    installed.sort(key=lambda offer: (offer.name.casefold(), offer.id))
    return (Offer(HOUSE, house_cards().name), *installed)


async def find(core: Core, set_id: str) -> CardSet:
    wanted = keyword(set_id)
    if wanted == HOUSE:
        return house_cards()
    if ID.fullmatch(wanted) and (body := await core.db.read(lambda c: cardsets.body(c, wanted))):
        return msgspec.json.decode(body, type=CardSet)
    raise await _unknown(core, set_id)


async def install(core: Core, cards: CardSet, replace: bool = False) -> None:
    if cards.id == HOUSE:
        raise Refusal(409, "set-exists", f'"{HOUSE}" is the house set: give yours another id.')

    def work(connection: Connection) -> None:
        if replace:
            cardsets.remove(connection, cards.id)
        body = msgspec.json.encode(cards).decode()
        cardsets.add(connection, cards.id, cards.name, body, keys.now())

    try:
        await core.db.write(work)
    except Conflict:
        told = f'A set with the id "{cards.id}" is already installed: use --replace, or another id.'
        raise Refusal(409, "set-exists", told) from None


async def remove(core: Core, set_id: str) -> None:
    """A match has its own copy of its set, so none is affected."""
    wanted = keyword(set_id)
    if wanted == HOUSE:
        raise Refusal(409, "house-set", "The house set cannot be removed.")
    if not ID.fullmatch(wanted):
        raise await _unknown(core, set_id)
    removed = await core.db.write(lambda connection: cardsets.remove(connection, wanted))
    if not removed:
        raise await _unknown(core, set_id)


async def _unknown(core: Core, set_id: str) -> Refusal:
    known = [offer.id for offer in await offers(core)]
    told = f"This server has no card set {quoted(set_id)}; {advice(keyword(set_id), known)}"
    return Refusal(422, "bad-cards", told if told.endswith("?") else f"{told}.")
