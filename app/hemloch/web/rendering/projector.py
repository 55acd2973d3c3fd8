"""A league's projector page in regions, each a whole element with an id.

Every watcher gets the same bytes, but for the invite. A match is drawn again only once it has
changed, and a stream sends only the regions that its page lacks.
"""

from collections.abc import Hashable
from functools import cached_property
from itertools import count
from typing import Final

from cachetools import LRUCache
from markupsafe import Markup

from hemloch.model.ending import Status
from hemloch.runtime.projectors import Scene
from hemloch.views.bracket import BracketView, projector_bracket
from hemloch.views.leagues import PairingView
from hemloch.views.projector import small_match
from hemloch.views.sharing import ShareLink
from hemloch.web.http.responses import render_template
from hemloch.web.http.streams import event
from hemloch.web.rendering.leagues import view_for
from hemloch.wording.language import Language, current_language

_CACHED_PAGES: Final = 30
_numbers: Final = count()


class ProjectorRenderer:
    """One scene in one language. It takes from `earlier` whatever has not changed."""

    def __init__(self, scene: Scene, earlier: "ProjectorRenderer | None") -> None:
        self.scene, self._number = scene, next(_numbers)
        league = scene.league
        self._view = view_for(league)
        self._drawn: dict[Hashable, Markup] = {}
        self._wholes: LRUCache[ShareLink | None, Markup] = LRUCache(4)
        self._events: dict[int, bytes] = {}
        shown = self._view.latest if league.status == Status.PLAYING else []
        known = earlier._drawn if earlier else {}
        # A tie's second match takes the place of its first.
        tables = {frozenset((it.orange, it.blue)): it for it in shown if it.pairing.match_id}
        self._tiles = [self._tile(it, known) for it in tables.values()]
        self._around: dict[str, Markup]
        if earlier and earlier.scene.league is league:
            self._around = earlier._around
        else:
            self._around = {it: self._render(it, drawn=self._bracket) for it in ("heading", "side")}
        # With a change to any of these, the whole page is sent again.
        between = league.break_until, league.takes_latecomers, self._view.up_next
        self._layout = (
            league.status,
            league.round,
            between,
            [it.pairing.match_id for it in tables.values()],
        )

    def whole(self, invite: ShareLink | None) -> Markup:
        if invite not in self._wholes:
            parts = {"tiles": self._tiles, "invite": invite, **self._around}
            self._wholes[invite] = self._render("whole", drawn=self._bracket, **parts)
        return self._wholes[invite]

    def events_since(self, before: "ProjectorRenderer | None", invite: ShareLink | None) -> bytes:
        """The events that bring a page up to date."""
        if not before or before._layout != self._layout:
            return event(self.whole(invite))
        if before._number not in self._events:
            pairs = zip(before._regions, self._regions, strict=True)
            self._events[before._number] = b"".join(event(new) for old, new in pairs if old != new)
        return self._events[before._number]

    @cached_property
    def _bracket(self) -> BracketView | None:
        return self._view.bracket and projector_bracket(self.scene.league, self._view.bracket)

    @property
    def _regions(self) -> list[Markup]:
        return [*self._around.values(), *self._tiles]

    def _tile(self, paired: PairingView, known: dict[Hashable, Markup]) -> Markup:
        match = self.scene.matches.get(paired.pairing.match_id or "")
        key = paired, match and match.rev
        tile = known.get(key) or self._render("match", paired=paired, match=small_match(match))
        self._drawn[key] = tile
        return tile

    def _render(self, name: str, **more: object) -> Markup:
        common = {"league": self.scene.league, "view": self._view}
        return Markup(render_template(f"leagues/projector/{name}.html", **common, **more).strip())


_cache: LRUCache[tuple[str, Language], ProjectorRenderer] = LRUCache(_CACHED_PAGES)


def projector_for(scene: Scene) -> ProjectorRenderer:
    key = scene.league.id, current_language()
    if not (renderer := _cache.get(key)) or renderer.scene is not scene:
        renderer = _cache[key] = ProjectorRenderer(scene, renderer)
    return renderer
