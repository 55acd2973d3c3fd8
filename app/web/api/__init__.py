"""The JSON API under /api/v1."""

from app.web.api import matches
from app.web.api.operations import openapi, routes

__all__ = ["matches", "openapi", "routes"]
