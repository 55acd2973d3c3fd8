"""The computer on a running server: the opponent and the coach, which share its workers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from app.services.core import Core
from app.services.hints import Hints
from app.services.opponent import Opponent
from app.services.reviews import Reviews
from app.services.thinking import Workers


class Computer(NamedTuple):
    hints: Hints
    reviews: Reviews


@asynccontextmanager
async def running(core: Core) -> AsyncIterator[Computer]:
    workers = Workers(core.settings.bot_workers)
    opponent, reviews = Opponent(core, workers), Reviews(core, workers)
    core.hub.observers.append(opponent.notice)
    opponent.errands.start("the sweep", opponent.sweep)
    try:
        yield Computer(Hints(core, workers), reviews)
    finally:
        core.hub.observers.remove(opponent.notice)
        await opponent.errands.cancel()
        await reviews.errands.cancel()
        workers.stop()
