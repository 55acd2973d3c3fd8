"""The tables that a page's picks would bring, sent before any is made."""

from collections.abc import Iterable
from typing import Final

import msgspec
from starlette.datastructures import QueryParams
from starlette.responses import Response

from hemloch.model.refusal import Refusal
from hemloch.views.table.table import Draft
from hemloch.web.drawing.macros import Pieces
from hemloch.web.http.patches import Held, tag_of

PICKS_AHEAD: Final = 32


def drafts_asked(sent: QueryParams) -> list[Draft]:
    """Each `pick` is a button's name and its value, such as "hold play ghoul"."""
    if len(picks := sent.getlist("pick")) > PICKS_AHEAD:
        raise Refusal("too-large/picks", most=PICKS_AHEAD)
    steps, drafts = sent.getlist("steps"), []
    for field, _, value in (pick.partition(" ") for pick in picks):
        if field == "steps":
            drafts.append(Draft.from_form([*steps, value]))
        else:
            drafts.append(
                Draft.from_form(steps, *(value * (field == it) for it in ("hold", "keep")))
            )
    return drafts


def answer(sent: QueryParams, base: Pieces, tables: Iterable[Pieces | None]) -> Response:
    """Patches to `base`, the table with no pick made, which goes too unless the page holds it."""
    tag, held = tag_of(base), Held(map(hash, base))
    body = {
        "tag": tag,
        "base": None if sent.get("tag") == str(tag) else base,
        "patches": [held.patch(pieces) if pieces else None for pieces in tables],
    }
    return Response(msgspec.json.encode(body), media_type="application/json")
