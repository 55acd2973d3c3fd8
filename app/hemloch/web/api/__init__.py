"""The JSON API under /api/v1."""

from hemloch.web.api import matches, players
from hemloch.web.api.operations import openapi, routes

__all__ = ["matches", "openapi", "players", "routes"]
