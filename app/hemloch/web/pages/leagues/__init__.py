"""Leagues: creating one, its live page, and what its organiser can do."""

from fastapi import APIRouter

from hemloch.web.pages.leagues import call, league, new_league, organiser, places, projector

router = APIRouter()
for _part in (call, new_league, league, organiser, places, projector):
    router.include_router(_part.router)
