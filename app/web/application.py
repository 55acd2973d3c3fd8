"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.routing import Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from app.assets import STATIC
from app.services import computer
from app.services.core import open_core
from app.services.upkeep import Upkeep
from app.settings import Settings
from app.web import admin, api, around, cards, coach, companions, health, home, learn, replay, table
from app.web.guard import Guard
from app.web.problems import handle_errors


def create_app(settings: Settings) -> FastAPI:
    """The pages, and the life of the core. The database must already be migrated."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with open_core(settings, migrated=True) as core, computer.running(core) as thinker:
            core.spawn(Upkeep(core).run())
            yield {"core": core, "computer": thinker}

    # Traces would carry query strings, and so invites, to whatever the environment names.
    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for part in (table, around, home, health, learn, cards, replay, coach, companions, admin):
        app.include_router(part.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_route("/openapi.json", api.openapi)
    handle_errors(app)
    return app


def guarded_app(settings: Settings) -> ASGIApp:
    """All that is served: the pages and the JSON API, behind the guard."""
    return Guard(create_app(settings), Router(api.routes()), settings.public_url)
