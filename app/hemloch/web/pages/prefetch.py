"""Prefetching: what each of a page's picks would change, sent before any is made."""

import time
from collections.abc import Iterator
from typing import Final

import msgspec
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response

from hemloch.model.refusal import Refusal
from hemloch.runtime.fairness import has_spare_time
from hemloch.views.table.form import FormView
from hemloch.views.table.table import Draft
from hemloch.web.rendering.table import changed_regions, shown_versions

PREFETCH_PICKS: Final = 32
SLICE_SECONDS: Final = 0.004
"""The previews of one decision share most of their work, so several are made without a pause."""


def requested_drafts(sent: QueryParams) -> list[Draft]:
    """Each `pick` is a button's name and its value, such as "hold play ghoul"."""
    if len(picks := sent.getlist("pick")) > PREFETCH_PICKS:
        raise Refusal("too-large/picks", most=PREFETCH_PICKS)
    steps, drafts = sent.getlist("steps"), []
    for field, _, value in (pick.partition(" ") for pick in picks):
        if field == "steps":
            drafts.append(Draft.from_form([*steps, value]))
        else:
            hold, keep = (value if field == it else "" for it in ("hold", "keep"))
            drafts.append(Draft.from_form(steps, hold, keep))
    return drafts


async def respond(request: Request, previews: Iterator[FormView | None]) -> Response:
    """`picks` has, for each in turn, null or the versions of the `regions` that it changes.

    `previews` must be lazy, since the list ends early when spare time runs out.
    """
    if not await has_spare_time():
        return Response(status_code=204)
    shown, wanted = shown_versions(request), len(request.query_params.getlist("pick"))
    regions: dict[int, str] = {}
    picks: list[list[int] | None] = []
    began = time.perf_counter()
    for view in previews:
        regions |= (changed := changed_regions(view, shown) if view else {})
        picks.append(list(changed) or None)
        if len(picks) < wanted and time.perf_counter() - began >= SLICE_SECONDS:
            if not await has_spare_time():
                break
            began = time.perf_counter()
    body = msgspec.json.encode({"picks": picks, "regions": regions})
    return Response(body, media_type="application/json")
