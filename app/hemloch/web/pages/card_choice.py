"""The part of a form that chooses a card set; templates/cards/choice.html draws it."""

from typing import Final, NamedTuple

from starlette.datastructures import FormData

from hemloch.engine import CardSet
from hemloch.formats.cards import LARGEST_CARD_SET, read_card_set
from hemloch.formats.editor.from_file import can_open
from hemloch.formats.mistakes import BadDocument
from hemloch.formats.shipped import NEWEST_SET, SHIPPED
from hemloch.model.editor.sets import USER_SET_PREFIX, ListedSet
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.runtime.fairness import in_thread
from hemloch.services import cardsets
from hemloch.services.editor import sets
from hemloch.web.http.dependencies import PageCall
from hemloch.web.http.forms import form_text, read_upload
from hemloch.wording.language import card_name
from hemloch.wording.mistakes import mistakes_text
from hemloch.wording.refusals import refusal_text
from hemloch.wording.set_names import house_title, set_title

# No set's id has an underscore.
UPLOADED: Final = "_own"


class CardChoice(NamedTuple):
    """`chosen` is the id of one of the `sets`, or UPLOADED. `cards` is None if there are
    `mistakes`.

    `is_editable` says that the editor can open `text`. `invalid_sets` are the caller's own sets
    that cannot be chosen because they have mistakes.
    """

    sets: dict[str, str]
    chosen: str
    text: str = ""
    cards: CardSet | None = None
    mistakes: tuple[str, ...] = ()
    is_editable: bool = False
    invalid_sets: tuple[ListedSet, ...] = ()

    @property
    def is_uploaded(self) -> bool:
        return self.chosen == UPLOADED


def backs_in(form: FormData) -> tuple[str, ...]:
    """The Districts to turn over, as row numbers, since any card set has four."""
    return tuple(row for row in "0123" if row in form.getlist("backs"))


async def offered_sets(runtime: Runtime) -> dict[str, str]:
    """The titles of the sets that every picker lists, by id. An older house set is not among them,
    but can still be asked for by its id."""
    installed = await cardsets.installed_names(runtime)
    return {NEWEST_SET: house_title()} | {id_: card_name(it) for id_, it in installed.items()}


async def initial_choice(call: PageCall, set_id: str = NEWEST_SET) -> CardChoice:
    """For a form not yet sent. An unknown id, as from an old link, gives the newest house set."""
    choice = await _available_sets(call)
    if set_id == UPLOADED:
        return choice._replace(chosen=UPLOADED)
    known = set_id in (*choice.sets, *SHIPPED) or set_id.startswith(USER_SET_PREFIX)
    return await _choose(call, choice, set_id if known else NEWEST_SET)


async def read_choice(call: PageCall, form: FormData) -> CardChoice:
    sent = await read_upload(form, "cards", LARGEST_CARD_SET)
    chosen = form_text(form, "cards") or (UPLOADED if sent else NEWEST_SET)
    choice = (await _available_sets(call))._replace(text=sent.text if sent else "")
    if chosen != UPLOADED:
        return await _choose(call, choice, chosen)
    try:
        if not sent:
            raise BadDocument.because("no-cards")
        return choice._replace(chosen=UPLOADED, cards=await in_thread(sent.read, read_card_set))
    except BadDocument as bad:
        is_editable = bool(sent) and await in_thread(can_open, choice.text)
        mistakes = mistakes_text(bad.mistakes)
        return choice._replace(chosen=UPLOADED, mistakes=mistakes, is_editable=is_editable)


async def _available_sets(call: PageCall) -> CardChoice:
    mine = await sets.list_own(call.runtime, call.browser)
    ready = {USER_SET_PREFIX + it.id: card_name(it.name) for it in mine if not it.mistakes}
    invalid_sets = tuple(it for it in mine if it.mistakes)
    offered = await offered_sets(call.runtime)
    return CardChoice(offered | ready, NEWEST_SET, invalid_sets=invalid_sets)


async def _choose(call: PageCall, choice: CardChoice, chosen: str) -> CardChoice:
    """A set that is not on offer joins the choices if its id was given, as by a link."""
    try:
        if chosen.startswith(USER_SET_PREFIX):
            user_set = await sets.find(
                call.runtime, chosen.removeprefix(USER_SET_PREFIX), call.browser
            )
            cards = await sets.require_cards(user_set)
        else:
            cards = await cardsets.find(call.runtime, chosen)
            chosen = cards.id
    except Refusal as refusal:
        return choice._replace(mistakes=(refusal_text(refusal),))
    titles = choice.sets | {chosen: set_title(cards)}
    return choice._replace(sets=titles, chosen=chosen, cards=cards)
