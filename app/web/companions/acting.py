"""The page of one action: its form, and the answer when the form is refused."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from starlette.requests import Request
from starlette.responses import Response

from app.companions.ledger import Line
from app.companions.values import LONGEST_NAME
from app.companions.values import Refusal as Forbidden
from app.services import companions
from app.services.companions import Clash, Companion
from app.services.refusal import Refusal, Unavailable
from app.web.companions import (
    entries,
    seekers_items,
    seekers_map,
    seekers_quests,
    witch_fights,
    witch_heroes,
    witch_mystery,
)
from app.web.companions.entries import Entered, Mistakes
from app.web.companions.forms import Form
from app.web.companions.screen import Screen
from app.web.context import client_of, core_of
from app.web.pages import page, redirect
from app.web.problems import unavailable

_FORMS: Final = {
    "seekers": seekers_quests.FORMS | seekers_items.FORMS | seekers_map.FORMS,
    "shadow-witch": witch_heroes.FORMS | witch_mystery.FORMS | witch_fights.FORMS,
}
BY_TAG: Final = {
    (game, action.__struct_config__.tag): (action, build)
    for game, forms in _FORMS.items()
    for action, build in forms.items()
}


class ActionPage:
    def __init__(self, request: Request, companion: Companion, tag: str) -> None:
        if (companion.match.row.game, tag) not in BY_TAG:
            raise Refusal(404, "no-such-action", "This companion has no such action.")
        self._request, self._companion = request, companion
        self._action, self._build = BY_TAG[companion.match.row.game, tag]
        self._given = defaultdict(str, request.query_params)

    def _form(self) -> Form:
        return self._build(self._companion.ledger.state, self._given)

    def blank(self) -> Response:
        companions.check_writable(self._companion.match)
        filled = {name: (value,) if value else () for name, value in self._given.items()}
        return self._draw(200, filled, self._companion.match.seq)

    async def send(self, entered: Entered, seen: int) -> Response:
        """`seen` is where the log ended when the form was drawn."""
        request, match = self._request, self._companion.match
        try:
            form = self._form()
            entered = {field.name: () for field in form.fields} | dict(entered)
            action, rolls = entries.read(form, self._action, entered)
            seq = await companions.act(
                core_of(request), match.id, seen, action, rolls, client_of(request)
            )
        except Mistakes as mistakes:
            return self._draw(422, entered, seen, mistakes=mistakes.by_field)
        except Forbidden as forbidden:
            return self._draw(422, entered, seen, refusal=forbidden)
        except Clash as clash:
            self._companion = await companions.fetch(core_of(request), match.id)
            return self._draw(409, entered, clash.lines[-1].seq, clashes=clash.lines)
        except (Refusal, Unavailable) as error:
            refusal = error if isinstance(error, Refusal) else unavailable()
            told = Forbidden("Not recorded", refusal.message)
            return self._draw(refusal.status, entered, seen, refusal=told)
        again = form.repeatable and "again" in entered
        return redirect(
            request, request.url.path if again else f"/companions/{match.id}?mine={seq}"
        )

    def _draw(
        self,
        status: int,
        entered: Entered,
        seen: int,
        refusal: Forbidden | None = None,
        mistakes: dict[str, str] | None = None,
        clashes: Sequence[Line] = (),
    ) -> Response:
        try:
            form = self._form()
        except Forbidden as forbidden:
            form, refusal = None, forbidden
        return page(
            self._request,
            "companions/action.html",
            status,
            screen=Screen(self._companion),
            form=form,
            bounds=entries.bounds_of(self._action),
            longest_name=LONGEST_NAME,
            entered=entered,
            seen=seen,
            refusal=refusal,
            mistakes=mistakes or {},
            clashes=clashes,
        )
