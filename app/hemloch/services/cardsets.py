"""The card sets on offer to everyone: the house sets, and those that an operator installed."""

from collections.abc import Callable
from typing import TypeAlias

from sqlalchemy import Connection

from hemloch.engine import CardSet
from hemloch.formats.fields import ID, closest_word, keyword
from hemloch.formats.shipped import DEFAULT_SET, SHIPPED, shipped_cards
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.storage import cardsets
from hemloch.storage.matches import Conflict

ExtraWrite: TypeAlias = Callable[[Connection], object]
"""What else is written in the same transaction."""


async def names(runtime: Runtime) -> dict[str, str]:
    """By id: the house sets, then the others by name."""
    return {id_: shipped_cards(id_).name for id_ in SHIPPED} | await installed_names(runtime)


async def installed_names(runtime: Runtime) -> dict[str, str]:
    installed = (await runtime.db.read(cardsets.names)).items()
    return dict(sorted(installed, key=lambda it: (it[1].casefold(), it[0])))


async def find(runtime: Runtime, set_id: str) -> CardSet:
    """A set that was installed before a house set took its id keeps that id."""
    wanted = keyword(set_id)
    if wanted == DEFAULT_SET:
        return shipped_cards(DEFAULT_SET)
    if ID.fullmatch(wanted) and (cards := await runtime.db.read(cardsets.find, wanted)):
        return cards
    if wanted in SHIPPED:
        return shipped_cards(wanted)
    raise await _unknown(runtime, set_id)


async def install(
    runtime: Runtime, cards: CardSet, replace: bool = False, also: ExtraWrite | None = None
) -> None:
    if cards.id in SHIPPED and cards.id not in await runtime.db.read(cardsets.names):
        raise Refusal("set-exists/house", id=cards.id)

    def work(connection: Connection) -> None:
        if replace:
            cardsets.remove(connection, cards.id)
        cardsets.add(connection, cards, now())
        if also:
            also(connection)

    try:
        await runtime.db.write(work)
    except Conflict:
        raise Refusal("set-exists", id=cards.id) from None


async def remove(runtime: Runtime, set_id: str, also: ExtraWrite | None = None) -> None:
    """A match has its own copy of its set, so none is affected."""
    wanted = keyword(set_id)

    def work(connection: Connection) -> bool:
        removed = cardsets.remove(connection, wanted)
        if removed and also:
            also(connection)
        return removed

    removed: bool = await runtime.db.write(work) if ID.fullmatch(wanted) else False
    if not removed:
        raise Refusal("house-set") if wanted in SHIPPED else await _unknown(runtime, set_id)


async def _unknown(runtime: Runtime, set_id: str) -> Refusal:
    known = list(await names(runtime))
    if guess := closest_word(keyword(set_id), known):
        return Refusal("bad-cards/misspelt", id=set_id, guess=guess)
    return Refusal("bad-cards/unknown", id=set_id, known=known)
