"""Everything around the board: the ways into a seat, and the panel beside the table."""

from fastapi import APIRouter

from app.web.around import actions, seats
from app.web.around.seats import idle_page
from app.web.around.side import panel, pushed

__all__ = ["idle_page", "panel", "pushed", "router"]

router = APIRouter()
router.include_router(actions.router)
router.include_router(seats.router)
