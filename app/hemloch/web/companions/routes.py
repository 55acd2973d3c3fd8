"""A companion's routes."""

from collections.abc import Awaitable
from typing import Annotated, Final, Literal, get_args

import msgspec
from fastapi import APIRouter, Depends, Request, Response

from hemloch.companions.values import Forbidden
from hemloch.model.companion import RULEBOOKS, Companion, require_companion
from hemloch.model.credentials import SPECTATOR
from hemloch.model.match import Match
from hemloch.model.user_text import require_one_of
from hemloch.services import companions
from hemloch.services.companions import Requester
from hemloch.services.matches.lobby import companions_of
from hemloch.views.companion import CompanionView
from hemloch.web.companions.action_page import ActionPage
from hemloch.web.companions.form_parsing import FormValues
from hemloch.web.http.dependencies import AnyCall, PageCall
from hemloch.web.http.forms import Number
from hemloch.web.http.responses import fragment, page, redirect, render_template, share_link
from hemloch.web.http.streams import STREAM_METHODS, MatchStream, event

ENTRIES_ON_A_PAGE: Final = 100

router = APIRouter(prefix="/companions")


async def _form_values(request: Request) -> FormValues:
    async with request.form(max_files=0, max_fields=200) as form:
        return {name: tuple(map(str, form.getlist(name))) for name in form}


async def _companion(call: AnyCall, companion_id: str) -> Companion:
    return await companions.fetch(call.runtime, companion_id)


TheCompanion = Annotated[Companion, Depends(_companion)]


def _requester(call: PageCall) -> Requester:
    return Requester(call.client, call.browser)


@router.get("")
async def choose(call: PageCall) -> Response:
    yours = await companions_of(call.runtime, call.browser)
    return page(call.request, "companions/index.html", books=RULEBOOKS, companions=yours)


@router.post("")
async def create(call: PageCall) -> Response:
    chosen = {name: values[0] for name, values in (await _form_values(call.request)).items()}
    game, key = chosen.pop("game", ""), chosen.pop("key", None)
    require_one_of("game", game, RULEBOOKS)
    book = RULEBOOKS[game]
    options = {it.name: get_args(it.type) for it in msgspec.structs.fields(book.setup)}
    for name, choices in options.items():
        require_one_of(name, chosen.get(name, ""), choices)
    setup = book.setup(**{name: chosen[name] for name in options})
    match = await companions.create(call.runtime, book, setup, _requester(call), key)
    return redirect(call.request, f"/companions/{match.id}")


def _companion_page(
    request: Request, screen: CompanionView, refusal: Forbidden | None = None
) -> Response:
    context = {"screen": screen, "link": share_link(request, screen.address), "refusal": refusal}
    return page(request, "companions/companion.html", 409 if refusal else 200, **context)


@router.get("/{companion_id}")
async def show(request: Request, companion: TheCompanion, mine: int = 0) -> Response:
    return _companion_page(request, CompanionView(companion, mine))


@router.get("/{companion_id}/log")
async def log(request: Request, companion: TheCompanion, before: int | None = None) -> Response:
    screen = CompanionView(companion)
    entries = [entry for entry in screen.entries if before is None or entry.seq < before]
    return page(request, "companions/log.html", screen=screen, entries=entries[-ENTRIES_ON_A_PAGE:])


@router.get("/{companion_id}/news")
async def news(companion: TheCompanion) -> Response:
    return fragment("companions/news.html", screen=CompanionView(companion))


@router.api_route("/{companion_id}/stream", methods=STREAM_METHODS)
async def stream(
    call: AnyCall, companion_id: str, part: Literal["board", "news"] = "board", mine: int = 0
) -> Response:
    """The whole board, or for a page with a form on it, only the latest entry."""
    await companions.fetch(call.runtime, companion_id)  # so that `render` has no long log to replay
    sent = 0

    def render(match: Match) -> bytes:
        nonlocal sent
        if match.seq <= sent:
            return b""
        sent, screen = match.seq, CompanionView(require_companion(match), mine)
        return event(render_template(f"companions/{part}.html", screen=screen))

    return MatchStream(call.request, companion_id, SPECTATOR, render)


@router.get("/{companion_id}/do/{tag}")
async def form(request: Request, companion: TheCompanion, tag: str) -> Response:
    return ActionPage(request, companion, tag).blank()


@router.post("/{companion_id}/do/{tag}")
async def act(call: PageCall, companion: TheCompanion, tag: str, seq: Number) -> Response:
    entered, by = await _form_values(call.request), _requester(call)
    return await ActionPage(call.request, companion, tag).send(call.runtime, by, entered, seq)


@router.post("/{companion_id}/undo")
async def undo(call: PageCall, companion_id: str, seq: Number) -> Response:
    undoing = companions.undo(call.runtime, companion_id, seq, _requester(call))
    return await _table_after(call, companion_id, undoing)


@router.post("/{companion_id}/redo")
async def redo(call: PageCall, companion_id: str, seq: Number) -> Response:
    redoing = companions.redo(call.runtime, companion_id, seq, _requester(call))
    return await _table_after(call, companion_id, redoing)


async def _table_after(call: AnyCall, companion_id: str, change: Awaitable[None]) -> Response:
    try:
        await change
    except Forbidden as refusal:
        screen = CompanionView(await companions.fetch(call.runtime, companion_id))
        return _companion_page(call.request, screen, refusal)
    return redirect(call.request, f"/companions/{companion_id}")
