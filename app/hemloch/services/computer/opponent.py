"""Making the computer's moves.

Nothing about a pending move is stored: the summary says whose turn it is. A move names the `seq`
that it answers, so if the position has changed, or another server was quicker, it does not land.
"""

from functools import partial
from time import monotonic
from typing import Final

from hemloch.bots.levels import TOP
from hemloch.engine import Playthrough
from hemloch.model.credentials import COMPUTER
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.workers import WorkerFailed
from hemloch.services.computer.haste import affordable
from hemloch.services.computer.jobs import PortableState, move_in
from hemloch.services.matches import moves
from hemloch.storage import bots

LOOK_SECONDS: Final = 5
_PATIENCE: Final = {TOP: 1}


def start(runtime: Runtime) -> None:
    """Answer each move that this server sees, and look now and then for any that nobody has."""
    began = now()

    def attend(match_id: str) -> None:
        runtime.tasks.start("opponent", match_id, partial(_play, runtime, match_id))

    async def look() -> None:
        """For those left by a restart, another server's death or a database failure."""
        since = max(began, now() - 1000 * LOOK_SECONDS)
        for match_id in await runtime.db.read(partial(bots.awaiting, since=since)):
            attend(match_id)

    runtime.matches.observers.append(lambda match: attend(match.id) if _is_due(match) else None)
    runtime.scheduler.every(LOOK_SECONDS, look)


def _is_due(match: Match) -> bool:
    return match.mode == Mode.BOT and match.to_act == "blue" and not match.damage


async def _play(runtime: Runtime, match_id: str) -> None:
    match = runtime.matches.cached(match_id)
    if not (match and _is_due(match)):
        match = await runtime.matches.fetch(match_id)
    while match and _is_due(match):
        level, asked_at = match.start.level, monotonic()
        async with runtime.workers.one("opponent", _PATIENCE.get(level, 0)) as worker:
            match = await runtime.matches.fetch(match_id)
            if not _is_due(match):
                return
            try:
                effort, seed = (
                    affordable(level, runtime.workers, asked_at),
                    f"{match_id} {match.seq}",
                )
                steps = await worker.run(move_in, PortableState.of(match.play), effort, seed)
            except WorkerFailed:
                steps = _any_move(match.play)
        try:
            await moves.move(runtime, match_id, COMPUTER, match.seq, steps)
        except Refusal as refusal:
            if refusal.why != "stale":
                raise
        match = runtime.matches.cached(match_id)


def _any_move(play: Playthrough) -> tuple[str, ...]:
    """A poor move is better than a match that cannot go on."""
    ahead = play
    while ahead.to_act == play.to_act:
        ahead = ahead.after(ahead.state.decision.options[-1:])
    return ahead.steps[len(play.steps) :]
