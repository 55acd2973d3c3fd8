"""The table companions' pages, under /companions."""

from hemloch.web.companions.routes import router

__all__ = ["router"]
