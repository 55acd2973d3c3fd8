"""Practising the mistakes of a reviewed match, and bringing them round again."""

from collections.abc import Callable, Sequence
from typing import Final

from hemloch.bots.analysis import Judgement
from hemloch.engine import BadStep, Seat
from hemloch.model.credentials import Caller
from hemloch.model.match import Match
from hemloch.model.practice import Exercise, TriedMove
from hemloch.model.refusal import Refusal
from hemloch.model.repetition import Repetition
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.computer import analysis, reviews, spare_reviews
from hemloch.storage import repetitions

_CHOSEN_AMONG: Final = 7


async def exercise(
    runtime: Runtime, match: Match, step: int | None, caller: Caller, client: str
) -> Exercise:
    return Exercise.at(match, await reviews.review(runtime, match, client), step, caller)


async def try_move(
    runtime: Runtime, exercise: Exercise, steps: Sequence[str], client: str
) -> TriedMove:
    """The review's own two moves keep its verdict, which a busy computer might not repeat."""
    play, reviewed = exercise.play, exercise.verdict.judgement
    try:
        after = play.after_move(steps)
    except BadStep as bad:
        raise Refusal("illegal-step/puzzle", fault=bad.fault) from None
    if after.to_act == play.to_act:
        raise Refusal("unfinished/puzzle")
    is_as_played = after.state == play.after(reviewed.tried.steps).state
    if is_as_played:
        judgement = reviewed
    elif after.state == play.after(reviewed.best.steps).state:
        judgement = Judgement(reviewed.best, reviewed.best, good=True)
    else:
        judgement = await analysis.judge(runtime, play, steps, client)
    reply = () if judgement.good else judgement.tried.reply
    return TriedMove(judgement, after.after(reply), is_as_played)


async def record_try(runtime: Runtime, exercise: Exercise, caller: Caller, right: bool) -> None:
    await _change(runtime, exercise, caller, lambda it: it.after_trying(right, now()))


async def skip(runtime: Runtime, exercise: Exercise, caller: Caller) -> None:
    await _change(runtime, exercise, caller, lambda it: it.after_skipping(now()))


async def _change(
    runtime: Runtime,
    exercise: Exercise,
    caller: Caller,
    changed: Callable[[Repetition], Repetition],
) -> None:
    if exercise.repeats:
        await runtime.db.write(repetitions.change, caller, exercise.untried, changed)


async def practised(runtime: Runtime, match: Match, seat: Seat, caller: Caller) -> list[Repetition]:
    """It is empty unless the seat is the caller's."""
    if match.seat_held_by(caller) != seat:
        return []
    return await runtime.db.read(repetitions.of_seat, match.id, seat)


async def next_to_practise(runtime: Runtime, caller: Caller, offered: int) -> Repetition | None:
    """`offered` counts the earlier offers, so that one which is ignored does not keep coming.

    Matches that have no review get one in spare time, for later offers.
    """
    if not caller.owner.digest:
        return None
    await spare_reviews.request_reviews(runtime, caller.owner)
    found = await runtime.db.read(repetitions.waiting, caller.owner, now(), most=_CHOSEN_AMONG)
    return found[offered % len(found)] if found else None
