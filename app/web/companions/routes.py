"""Parse, call the service, render."""

from typing import Annotated, Final, Literal

import msgspec
from fastapi import APIRouter, Form
from starlette.requests import Request
from starlette.responses import Response

from app.companions.values import Refusal as Forbidden
from app.services import companions
from app.services.match import SPECTATOR, Match
from app.services.refusal import Refusal
from app.web.around.sharing import share
from app.web.companions.acting import ActionPage
from app.web.companions.entries import Entered
from app.web.companions.screen import Screen
from app.web.context import browser_of, client_of, core_of
from app.web.pages import fragment, page, redirect
from app.web.streams import MatchStream, event

LINES_ON_A_PAGE: Final = 100

router = APIRouter(prefix="/companions")


async def _entered(request: Request) -> Entered:
    async with request.form(max_files=0, max_fields=200) as form:
        return {name: tuple(map(str, form.getlist(name))) for name in form}


async def _screen(request: Request, companion_id: str, mine: int = 0) -> Screen:
    return Screen(await companions.fetch(core_of(request), companion_id), mine)


@router.get("")
async def choose(request: Request) -> Response:
    return page(request, "companions/index.html", books=companions.BOOKS)


@router.post("")
async def create(request: Request) -> Response:
    chosen = {name: values[0] for name, values in (await _entered(request)).items()}
    book, key = companions.BOOKS.get(chosen.pop("game", "")), chosen.pop("key", None)
    if book is None:
        raise Refusal(422, "bad-option", f'"game" must be one of {", ".join(companions.BOOKS)}.')
    try:
        setup: object = msgspec.convert(chosen, book.setup)
    except msgspec.ValidationError as error:
        raise Refusal(422, "bad-option", f"The game cannot be set up: {error}.") from None
    core, client = core_of(request), client_of(request)
    match = await companions.create(core, book, setup, client, browser_of(request), key)
    return redirect(request, f"/companions/{match.id}")


def _table(request: Request, screen: Screen, refusal: Forbidden | None = None) -> Response:
    link, status = share(request, screen.address), 409 if refusal else 200
    return page(request, "companions/table.html", status, screen=screen, link=link, refusal=refusal)


@router.get("/{companion_id}")
async def table(request: Request, companion_id: str, mine: int = 0) -> Response:
    return _table(request, await _screen(request, companion_id, mine))


@router.get("/{companion_id}/log")
async def log(request: Request, companion_id: str, before: int | None = None) -> Response:
    screen = await _screen(request, companion_id)
    lines = [line for line in screen.lines if before is None or line.seq < before]
    return page(request, "companions/log.html", screen=screen, lines=lines[-LINES_ON_A_PAGE:])


@router.get("/{companion_id}/stream")
async def stream(
    request: Request,
    companion_id: str,
    part: Literal["board", "news"] = "board",
    mine: int = 0,
) -> Response:
    """The whole board, or for a page with a form on it, only the latest line."""
    sent = 0

    def render(match: Match) -> bytes:
        nonlocal sent
        if match.seq <= sent:
            return b""
        sent, screen = match.seq, Screen(companions.companion_of(match), mine)
        return event(fragment(f"companions/{part}.html", screen=screen))

    return MatchStream(request, companion_id, SPECTATOR, render)


@router.get("/{companion_id}/do/{tag}")
async def form(request: Request, companion_id: str, tag: str) -> Response:
    return ActionPage(request, await companions.fetch(core_of(request), companion_id), tag).blank()


@router.post("/{companion_id}/do/{tag}")
async def act(
    request: Request, companion_id: str, tag: str, seq: Annotated[int, Form()]
) -> Response:
    entered = await _entered(request)
    companion = await companions.fetch(core_of(request), companion_id)
    return await ActionPage(request, companion, tag).send(entered, seq)


@router.post("/{companion_id}/undo")
async def undo(request: Request, companion_id: str, seq: Annotated[int, Form()]) -> Response:
    try:
        await companions.undo(core_of(request), companion_id, seq, client_of(request))
    except Forbidden as refusal:
        return _table(request, await _screen(request, companion_id), refusal)
    return redirect(request, f"/companions/{companion_id}")
