"""Offering somebody's card set to the whole server, and withdrawing one."""

from functools import partial

from hemloch.engine import CardSet
from hemloch.model.credentials import Caller, digest
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services import cardsets
from hemloch.services.admin.audit import audit_line
from hemloch.services.editor import sets
from hemloch.storage import audit
from hemloch.storage import cardsets as stored


async def installed(runtime: Runtime) -> dict[str, str]:
    """Their names, by id."""
    return await cardsets.installed_names(runtime)


async def cards_from_link(runtime: Runtime, link: str, caller: Caller) -> CardSet:
    """The cards of a user set, from the link to any of its pages."""
    return await sets.require_cards(await sets.find(runtime, sets.address_in(link), caller))


def fingerprint(cards: CardSet) -> str:
    return digest(repr(cards))


async def offer(runtime: Runtime, link: str, caller: Caller, seen: str, address: str) -> None:
    """Install a copy over any set with its id. `seen` is the fingerprint that the admin saw."""
    cards = await cards_from_link(runtime, link, caller)
    if fingerprint(cards) != seen:
        raise Refusal("stale/set")
    if await runtime.db.read(stored.find, cards.id) != cards:
        add_line = partial(audit.add, line=audit_line("offer-set", None, cards.id, address))
        await cardsets.install(runtime, cards, replace=True, also=add_line)


async def withdraw(runtime: Runtime, set_id: str, address: str) -> None:
    """Sending it twice does no harm."""
    if set_id in await installed(runtime):
        add_line = partial(audit.add, line=audit_line("withdraw-set", None, set_id, address))
        await cardsets.remove(runtime, set_id, also=add_line)
