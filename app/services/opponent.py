"""Making the computer's moves.

Nothing about a pending move is stored: the match row says whose turn it is. A move names the `seq`
that it answers, so if the position has changed, or another server was quicker, it does not land.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from app.engine import Playthrough
from app.services import keys, moves
from app.services.core import Core
from app.services.jobs import Position, move_in
from app.services.match import COMPUTER, Match
from app.services.refusal import Refusal, Unavailable
from app.services.thinking import Errands, ThinkingFailed, Workers
from app.storage import bots

SWEEP_SECONDS: Final = 5
_PATIENCE: Final = {"hard": 3}


def is_due(match: Match) -> bool:
    row = match.row
    return (row.mode, row.status, row.to_act) == ("bot", "playing", "blue") and not match.damage


class Opponent:
    def __init__(self, core: Core, workers: Workers) -> None:
        self._core, self._workers = core, workers
        self.errands = Errands()

    def notice(self, match: Match) -> None:
        if is_due(match):
            self._attend(match.id)

    async def sweep(self) -> None:
        """Take up the moves left by a restart, another server's death or a database failure."""
        grace = 0
        while True:
            with suppress(Unavailable):
                query = partial(bots.awaiting, since=keys.now() - grace)
                for match_id in await self._core.db.read(query):
                    self._attend(match_id)
            grace = SWEEP_SECONDS * 1000
            await asyncio.sleep(SWEEP_SECONDS)

    def _attend(self, match_id: str) -> None:
        self.errands.start(match_id, partial(self._play, match_id))

    async def _play(self, match_id: str) -> None:
        core = self._core
        match = core.hub.get(match_id)
        if not (match and is_due(match)):
            match = await core.fetch(match_id)
        while match and is_due(match):
            level = match.start.level
            async with self._workers.one(_PATIENCE.get(level, 0)) as worker:
                match = await core.fetch(match_id)
                if not is_due(match):
                    return
                play = match.playthrough()
                try:
                    seed = f"{match_id} {match.seq}"
                    steps = await worker.run(move_in, Position.of(play), level, seed)
                except ThinkingFailed:
                    steps = _any_move(play)
            try:
                await moves.move(core, match_id, COMPUTER, match.seq, steps)
            except Refusal as refusal:
                if refusal.status != 409:
                    raise
            match = core.hub.get(match_id)


def _any_move(play: Playthrough) -> tuple[str, ...]:
    """A poor move is better than a match that cannot go on."""
    ahead = play
    while ahead.to_act == play.to_act:
        ahead = ahead.after(ahead.state.decision.options[-1:])
    return ahead.steps[len(play.steps) :]
