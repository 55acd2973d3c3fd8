"""The coach's pages."""

from fastapi import APIRouter
from starlette.requests import Request

from app.services.computer import Computer
from app.services.hints import Hint
from app.services.match import Match
from app.web.context import browser_of, client_of

router = APIRouter()


def computer_of(request: Request) -> Computer:
    computer: Computer = request.scope["state"]["computer"]
    return computer


async def hint_for(request: Request, match: Match, seq: int) -> Hint:
    return await computer_of(request).hints.hint(
        match, browser_of(request), seq, client_of(request)
    )
