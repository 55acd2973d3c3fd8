"""The Progress page: which matches count, and what is shown of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from hemloch.model.credentials import BOTH
from hemloch.model.progress import PastMatch, ReviewState
from hemloch.views.progress.losses import Losses, losses
from hemloch.views.progress.results import Results, results

FEWEST_MOVES: Final = 6
"""Two Nights' worth. One slip would swamp the average of a shorter match."""
SPANS: Final = (20, 100)
"""The page can be narrowed to the latest so many matches."""
_LISTED: Final = 10


class ProgressPage(NamedTuple):
    """`played` counts every match that counts, and `spans` are those that would show fewer.

    `left_out` counts by why the matches that are in no figure, and `unjudged` those that are in the
    results alone. `pending` are still to be reviewed. `lesson` is the newest match with a mistake.
    """

    played: int
    spans: list[int]
    results: Results | None
    losses: Losses | None
    listed: Sequence[PastMatch]
    lesson: PastMatch | None
    pending: int
    left_out: Counter[str]
    unjudged: Counter[str]


def progress_page(newest_first: Sequence[PastMatch], latest: int | None = None) -> ProgressPage:
    counted = [it for it in newest_first if not _why_left_out(it)]
    shown = counted[:latest]
    judged = [it for it in shown if not _why_unjudged(it)]
    unjudged = Counter(filter(None, map(_why_unjudged, shown)))
    return ProgressPage(
        played=len(counted),
        spans=[it for it in SPANS if it < len(counted)],
        results=results(shown) if shown else None,
        losses=losses(judged) if judged else None,
        listed=shown[:_LISTED],
        lesson=next((it for it in shown if it.mistakes), None),
        pending=unjudged.pop(ReviewState.PENDING, 0),
        left_out=Counter(filter(None, map(_why_left_out, newest_first))),
        unjudged=unjudged,
    )


def _why_left_out(match: PastMatch) -> str:
    if match.seat == BOTH:
        return "hotseat"
    return "no_result" if match.points is None else ""


def _why_unjudged(match: PastMatch) -> str:
    if match.state != ReviewState.REVIEWED:
        return match.state
    return "short" if match.moves < FEWEST_MOVES else ""
