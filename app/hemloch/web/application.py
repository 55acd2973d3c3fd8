"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.routing import Router
from starlette.types import ASGIApp

from hemloch.runtime.context import open_runtime
from hemloch.runtime.peers import Peers
from hemloch.services.alerts import sending
from hemloch.services.computer import health as computer_health
from hemloch.services.computer import opponent, spare_reviews
from hemloch.services.editor import balance_runs, comparisons
from hemloch.services.hosting import backups
from hemloch.services.hosting import site as site_texts
from hemloch.services.leagues import projector, rounds
from hemloch.services.matches import clocks
from hemloch.services.matches import stranded as stranded_seats
from hemloch.services.pairing import batches
from hemloch.services.players import follow_ups, vacations
from hemloch.services.ratings import recalculation
from hemloch.settings import Settings
from hemloch.views.webhooks import WebhookChoices
from hemloch.web import admin, api, companions, health
from hemloch.web.http import static_files
from hemloch.web.http.guard import Guard
from hemloch.web.http.problems import EXPECTED_ERRORS, error_response
from hemloch.web.http.responses import templates
from hemloch.web.pages import (
    alerts,
    bot_players,
    cards,
    editor,
    home,
    language,
    leagues,
    learn,
    notes,
    pairing,
    players,
    practice,
    printing,
    puzzles,
    ratings,
    reports,
    seats,
    sidebar,
    site,
    stranded,
    study,
    table,
)


def create_app(settings: Settings) -> FastAPI:
    """The pages, and the life of the runtime. The database must already be migrated."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with open_runtime(settings, migrated=True) as runtime:
            await computer_health.start(runtime)
            templates.globals["computer"] = runtime.computer
            await site_texts.start(runtime)
            templates.globals["site"] = runtime.site
            templates.globals["webhook_choices"] = WebhookChoices(settings.webhook_origins)
            Peers(runtime).start()
            clocks.start(runtime)
            stranded_seats.start(runtime)
            sending.start(runtime)
            opponent.start(runtime)
            batches.start(runtime)
            rounds.start(runtime)
            projector.start(runtime)
            follow_ups.start(runtime)
            vacations.start(runtime)
            recalculation.start(runtime)
            balance_runs.start(runtime)
            comparisons.start(runtime)
            spare_reviews.start(runtime)
            backups.start(runtime)
            yield {"runtime": runtime}

    # Traces would carry query strings, and so invites, to whatever the environment names.
    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    pages = (table, sidebar, seats, home, learn, puzzles, practice, cards, study, players, alerts)
    club, sets = (pairing, ratings, leagues, reports, bot_players), (editor, printing)
    for part in (*pages, language, *sets, *club, notes, stranded, site, health, companions, admin):
        app.include_router(part.router)
    for kind in (*EXPECTED_ERRORS, Exception):
        app.add_exception_handler(kind, error_response)
    return app


def guarded_app(settings: Settings) -> ASGIApp:
    """All that is served: the pages and the JSON API, behind the guard."""
    app = create_app(settings)
    fast_routes = [*table.fast_routes, *pairing.fast_routes, static_files.route]
    pages = Router(fast_routes, False, default=app, lifespan=app.router.lifespan_context)
    return Guard(pages, Router(api.routes()), settings.public_url)
