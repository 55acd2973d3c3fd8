"""Analysis: the computer's best moves in any position, and its judgement of a tried one."""

from collections.abc import Callable, Hashable, Sequence
from time import monotonic
from typing import Any, Final, TypeVar, cast

from cachetools import LRUCache

from hemloch.bots.analysis import ANALYST, Judgement, Line
from hemloch.bots.kernel import INTERPRETERS_SLOWDOWN
from hemloch.engine import SEATS, Playthrough
from hemloch.model.guards import require_no_by_hand_cards
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime
from hemloch.services.computer import jobs
from hemloch.services.computer.health import require_computer
from hemloch.services.computer.jobs import PortableState
from hemloch.services.computer.load import reduced_under_load, worker_or_refusal

T = TypeVar("T")

_QUEUE_DELAY: Final = 1

_cache: LRUCache[Hashable, Any] = LRUCache(1024)


async def analyse(runtime: Runtime, play: Playthrough, client: str) -> tuple[Line, ...]:
    """The three best moves of the seat to act; none if chance is to act or the match is over.

    The caller decides who may ask: a running match between people must get no help.
    """
    _require_analysis(runtime, play)
    if play.to_act not in SEATS:
        return ()
    return await _ask(runtime, client, jobs.best_lines, play)


async def judge(
    runtime: Runtime, play: Playthrough, steps: Sequence[str], client: str
) -> Judgement:
    """`steps` must be one whole, valid move of the seat to act in `play`."""
    _require_analysis(runtime, play)
    return await _ask(runtime, client, jobs.judge_tried, play, tuple(steps))


def _require_analysis(runtime: Runtime, play: Playthrough) -> None:
    require_no_by_hand_cards(play.state.setup.cards)
    require_computer(runtime)


async def _ask(
    runtime: Runtime, client: str, job: Callable[..., T], play: Playthrough, *details: Hashable
) -> T:
    position, asked_at = PortableState.of(play), monotonic()
    key = (job, position, details)
    if key not in _cache:
        with runtime.limits.spending(limits.HINTS, client):
            async with worker_or_refusal(runtime.workers, "analysis", _QUEUE_DELAY) as worker:
                if key not in _cache:
                    level = reduced_under_load(ANALYST, runtime.workers, asked_at)
                    if runtime.computer.interpreted:
                        level = level.reduced(INTERPRETERS_SLOWDOWN)
                    _cache[key] = await worker.run(job, position, level, *details)
    return cast(T, _cache[key])
