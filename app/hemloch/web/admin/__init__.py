"""The admin's pages."""

from fastapi import APIRouter

from hemloch.web.admin import (
    access,
    actions,
    backups,
    cardsets,
    invitations,
    lists,
    match,
    moderation,
    players,
    site,
)

router = APIRouter()
router.include_router(access.public_router)
_hosting = (backups, site)
for _part in (access, lists, match, actions, players, moderation, invitations, cardsets, *_hosting):
    router.include_router(_part.router)
