"""The admin's pages."""

from fastapi import APIRouter

from hemloch.web.admin import access, actions, invitations, lists, match, moderation, players

router = APIRouter()
for _part in (
    access.open_router,
    access.router,
    lists.router,
    match.router,
    actions.router,
    players.router,
    moderation.router,
    invitations.router,
):
    router.include_router(_part)
