"""The JSON API under /api/v1."""

from hemloch.web.api import (
    admin,
    events,
    leagues,
    matches,
    moderation,
    notes,
    offers,
    players,
    ratings,
    webhooks,
)
from hemloch.web.api.operations import routes

__all__ = [
    "admin",
    "events",
    "leagues",
    "matches",
    "moderation",
    "notes",
    "offers",
    "players",
    "ratings",
    "routes",
    "webhooks",
]
