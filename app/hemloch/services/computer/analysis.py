"""Analysis: the computer's best moves in any position, and its judgement of a tried one."""

from collections.abc import Callable, Hashable, Sequence
from time import monotonic
from typing import Any, Final, TypeVar, cast

from cachetools import LRUCache

from hemloch.bots.analysis import ANALYST, Judgement, Line
from hemloch.bots.kernel import INTERPRETERS_SLOWDOWN
from hemloch.bots.levels import Level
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

_cache: LRUCache[Hashable, tuple[int, Any]] = LRUCache(1024)
"""Each answer, with the steps that it was allowed."""


async def analyse(runtime: Runtime, play: Playthrough, client: str) -> tuple[Line, ...]:
    """The three best moves of the seat to act; none if chance is to act or the match is over.

    The caller decides who may ask: a running match between people must get no help.
    """
    _require_analysis(runtime, play)
    if play.to_act not in SEATS:
        return ()
    return (await _ask(runtime, client, jobs.analyse_position, play)).lines


async def judge(
    runtime: Runtime, play: Playthrough, steps: Sequence[str], client: str
) -> Judgement:
    """`steps` must be one whole, valid move of the seat to act in `play`."""
    _require_analysis(runtime, play)
    analysis = await _ask(runtime, client, jobs.analyse_position, play)
    if listed := analysis.judgement_of(steps):
        return listed
    return await _ask(runtime, client, jobs.judge_tried, play, analysis, tuple(steps))


def _require_analysis(runtime: Runtime, play: Playthrough) -> None:
    require_no_by_hand_cards(play.state.setup.cards)
    require_computer(runtime)


async def _ask(
    runtime: Runtime, client: str, job: Callable[..., T], play: Playthrough, *details: Hashable
) -> T:
    """An answer that a busy server cut short is worked out again once there is time for more."""
    position, asked_at = PortableState.of(play), monotonic()
    key = (job, position, details)

    def is_known(level: Level) -> bool:
        return key in _cache and _cache[key][0] >= level.steps

    if not is_known(_affordable(runtime, asked_at)):
        with runtime.limits.spending(limits.HINTS, client):
            async with worker_or_refusal(runtime.workers, "analysis", _QUEUE_DELAY) as worker:
                if not is_known(level := _affordable(runtime, asked_at)):
                    _cache[key] = level.steps, await worker.run(job, position, level, *details)
                return cast(T, _cache[key][1])
    return cast(T, _cache[key][1])


def _affordable(runtime: Runtime, asked_at: float) -> Level:
    level = reduced_under_load(ANALYST, runtime.workers, asked_at)
    return level.reduced(INTERPRETERS_SLOWDOWN) if runtime.computer.interpreted else level
