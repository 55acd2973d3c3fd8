"""A player's own pages."""

from fastapi import APIRouter

from hemloch.web.pages.players import account, entry, links, matches

router = APIRouter()
for _part in (matches, account, entry, links):
    router.include_router(_part.router)
