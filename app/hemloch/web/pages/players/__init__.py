"""A player's own pages."""

from fastapi import APIRouter

from hemloch.web.pages.players import account, device_links, matches, paste, progress, sign_in

router = APIRouter()
for _part in (matches, progress, account, sign_in, device_links, paste):
    router.include_router(_part.router)
