"""The table companions' pages, under /companions."""

from app.web.companions.routes import router

__all__ = ["router"]
