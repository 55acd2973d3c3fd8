"""The JSON API under /api/v1."""

from hemloch.web.api import admin, leagues, matches, moderation, notes, players, ratings, webhooks
from hemloch.web.api.operations import routes

__all__ = [
    "admin",
    "leagues",
    "matches",
    "moderation",
    "notes",
    "players",
    "ratings",
    "routes",
    "webhooks",
]
