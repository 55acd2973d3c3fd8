"""My sets: the list, one set, the editor for its cards, its balance, versions and link."""

from fastapi import APIRouter

from hemloch.web.pages.editor import balance, card, comparison, listing, overview, sharing, versions

router = APIRouter()
for _part in (listing, overview, card, balance, comparison, versions, sharing):
    router.include_router(_part.router)
