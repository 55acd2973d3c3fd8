"""The ASGI application."""

import importlib
import importlib.util
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from app.assets import STATIC
from app.services.core import Core, open_core
from app.services.upkeep import Upkeep
from app.settings import Settings
from app.web.api import matches, operations
from app.web.guard import Guard
from app.web.problems import handle_errors

_PAGES = "table around health home lobby learn site cards replay coach companions admin"


def create_app(settings: Settings) -> FastAPI:
    """The database must already be migrated."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Core]]:
        async with open_core(settings, migrated=True) as core, AsyncExitStack() as stack:
            core.spawn(Upkeep(core).run())
            state = {"core": core}
            if importlib.util.find_spec("app.services.computer"):
                computer = importlib.import_module("app.services.computer")
                state["computer"] = await stack.enter_async_context(computer.running(core))
            yield state

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    assert matches
    app.router.routes.extend(operations.routes())
    for name in _PAGES.split():
        if importlib.util.find_spec(f"app.web.{name}"):
            app.include_router(importlib.import_module(f"app.web.{name}").router)
    app.mount("/static", StaticFiles(directory=STATIC, check_dir=False))
    handle_errors(app)
    app.add_middleware(Guard, public_url=settings.public_url)
    return app
