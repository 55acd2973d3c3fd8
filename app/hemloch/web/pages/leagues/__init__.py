"""Leagues: creating one, its live page, and what its organiser can do."""

from fastapi import APIRouter

from hemloch.web.pages.leagues import league, new_league, organiser, projector

router = APIRouter()
for _part in (new_league, league, organiser, projector):
    router.include_router(_part.router)
