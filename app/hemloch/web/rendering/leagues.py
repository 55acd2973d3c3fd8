"""A league's page in regions, each a whole element with an id.

Hundreds may watch a league with thousands of results. So shared regions are rendered once for each
change and language, and a stream sends only the regions and cells that its page lacks.
"""

import zlib
from functools import cached_property
from typing import Final, NamedTuple

from cachetools import LRUCache
from markupsafe import Markup

from hemloch.model.credentials import digest
from hemloch.model.leagues.knockout import Bracket
from hemloch.model.leagues.league import MEMBERS, League
from hemloch.model.leagues.standings import TIE_BREAKS
from hemloch.model.refusal import Refusal
from hemloch.views.bracket import page_bracket
from hemloch.views.leagues import NO_ROLE, LeagueView, Role, league_view, round_view
from hemloch.views.sharing import ShareLink
from hemloch.web.http.html_cache import cached
from hemloch.web.http.responses import render_template, templates
from hemloch.web.http.streams import event
from hemloch.wording.language import Language, current_language
from hemloch.wording.leagues import tie_break_text
from hemloch.wording.refusals import refusal_text

_CACHED_CELLS: Final = 15_000
_OVERHEAD_IN_CELLS: Final = 500
_FOR_ALL: Final = ("status", "crosstable-hint", "organiser-log")
_FOR_A_ROLE: Final = ("notices", "standings", "round", "actions")


class LeagueViewer(NamedTuple):
    """Who is looking, and at which round. `invite` is the valid invite in their address, and
    `link` is the one for the organiser to send, with `own_invite` in it. `refusal` is why they
    could not join.
    """

    role: Role
    name: str | None
    round: int | None = None
    invite: str = ""
    wrong_invite: bool = False
    link: ShareLink | None = None
    has_error: bool = False
    refusal: Refusal | None = None
    typed_name: str = ""
    own_invite: str = ""

    @property
    def refusal_text(self) -> str:
        return refusal_text(self.refusal) if self.refusal else ""


class LeagueRenderer:
    """One league at one moment, in one language."""

    def __init__(self, league: League, view: LeagueView) -> None:
        self._league, self._view = league, view
        self._macros = templates.get_template("leagues/regions/rows.html").module
        names = [it.name for it in (league.organiser, *league.members)]
        people = names, [it.vacation_until for it in league.members]
        self._fingerprint = digest(f"{league.at} {league.rev} {people} {current_language().code}")
        self._for_spectators: LRUCache[int | None, dict[str, Markup]] = LRUCache(4)
        self._cells_since: dict[str, bytes] = {}
        self._brackets: dict[int, Markup] = {}
        shape = league.at, view.table_rounds, league.in_knockout
        # With a change to any of these, the whole page is rendered again.
        joinable = league.status, league.takes_latecomers
        self.layout = (shape, names, joinable) if league.round else self._fingerprint

    def version(self, viewer: LeagueViewer) -> int:
        """The number by which a page tells its stream what it already shows."""
        return zlib.crc32(f"{self._fingerprint} {viewer.role.is_organiser} {viewer.name}".encode())

    def whole(self, viewer: LeagueViewer) -> Markup:
        crosstable = self._crosstable if self._view.crosstable else ""
        regions = self.regions(viewer)
        return self._render(
            "whole", regions=regions, crosstable=crosstable, viewer=viewer, members=MEMBERS
        )

    def regions(self, viewer: LeagueViewer) -> dict[str, Markup]:
        version = Markup('<i id="league-version" data-seq="%d" hidden></i>') % self.version(viewer)
        if not self._league.round:
            own = {}
        elif viewer.role == NO_ROLE:
            own = self._for_spectators.get(viewer.round) or self._for_role(NO_ROLE, viewer.round)
            self._for_spectators[viewer.round] = own
        else:
            own = self._for_role(viewer.role, viewer.round)
        return {**self._for_all, **own, "version": version}

    def cells_since(self, before: "LeagueRenderer") -> bytes:
        """Events with the cells of the cross-table that differ from one of the same layout."""
        if before._fingerprint not in self._cells_since:
            cell = templates.get_template("leagues/regions/cell.html").module.cell
            rows = zip(before._view.crosstable, self._view.crosstable, strict=True)
            self._cells_since[before._fingerprint] = b"".join(
                event(cell(row, column, new, self._view.swiss))
                for row, (olds, news) in enumerate(rows)
                for column, (old, new) in enumerate(zip(olds, news, strict=True))
                if old != new
            )
        return self._cells_since[before._fingerprint]

    @cached_property
    def _for_all(self) -> dict[str, Markup]:
        return {it: self._render(it) for it in _FOR_ALL}

    @cached_property
    def _crosstable(self) -> Markup:
        return self._render("crosstable", hint=self._for_all["crosstable-hint"])

    @cached_property
    def _tie_breaks(self) -> list[tuple[str, str]]:
        return [tie_break_text(TIE_BREAKS[self._league.format][it]) for it in self._view.tie_breaks]

    @cached_property
    def _roster(self) -> int:
        """A checksum of the members who have not withdrawn, as a form lists them."""
        staying = (it for it in self._league.members if not it.is_out)
        return zlib.crc32(repr([(it.player_id, it.name, it.is_guest) for it in staying]).encode())

    def _for_role(self, role: Role, round_: int | None) -> dict[str, Markup]:
        """Rows are joined here and not in a template, whose calls would cost most of the time."""
        league = self._league
        place_row, pairing_row = self._macros.place_row, self._macros.pairing_row
        listed = round_view(league, round_) if round_ else self._view.latest
        own = [it for it in listed if role.plays_in(it.pairing)]
        organiser_path = f"/leagues/{league.id}" * role.is_organiser
        pairings = [cached(pairing_row, it, True, organiser_path) for it in own]
        others = [it for it in listed if it not in own]
        pairings += [cached(pairing_row, it, False, organiser_path) for it in others]
        ties, away = self._view.tie_breaks, self._view.on_vacation
        places = [
            cached(place_row, it, it.member == role.you, it.member in away, ties)
            for it in self._view.places
        ]
        parts = {
            "role": role,
            "shown": round_ or league.round,
            "tie_breaks": self._tie_breaks,
            "places": Markup("".join(places)),
            "pairings": Markup("".join(pairings)),
        }
        names = (it for it in _FOR_A_ROLE if it != "standings" or self._view.crosstable)
        regions = {it: self._render(it, **parts) for it in names}
        if bracket := self._view.bracket:
            regions["bracket"] = self._bracket(bracket, role, round_ or league.round)
        return regions

    def _bracket(self, bracket: Bracket, role: Role, round_: int) -> Markup:
        """It is drawn once for all, and a member's own lines are marked afterwards."""
        if round_ not in self._brackets:
            drawn = page_bracket(self._league, bracket, round_)
            self._brackets[round_] = self._render("bracket", drawn=drawn)
        own = Markup(' data-seed="%d"') % bracket.seeds.get(
            role.you.player_id if role.you else "", 0
        )
        return self._brackets[round_].replace(own, " data-own")

    def _render(self, name: str, **more: object) -> Markup:
        common = {"league": self._league, "view": self._view, "path": f"/leagues/{self._league.id}"}
        common["roster"] = self._roster
        return Markup(render_template(f"leagues/regions/{name}.html", **common, **more).strip())


class _Cached(NamedTuple):
    league: League
    view: LeagueView
    renderers: dict[Language, LeagueRenderer]


_cache: LRUCache[str, _Cached] = LRUCache(
    _CACHED_CELLS, lambda it: sum(map(len, it.view.crosstable)) + _OVERHEAD_IN_CELLS
)


def _entry_for(league: League) -> _Cached:
    entry = _cache.get(league.id)
    if not entry or (entry.league is not league and entry.league != league):
        entry = _cache[league.id] = _Cached(league, league_view(league), {})
    return entry


def view_for(league: League) -> LeagueView:
    return _entry_for(league).view


def renderer_for(league: League) -> LeagueRenderer:
    entry = _entry_for(league)
    if current_language() not in entry.renderers:
        entry.renderers[current_language()] = LeagueRenderer(league, entry.view)
    return entry.renderers[current_language()]


class LeagueUpdates:
    """Tracks what one open page has, starting from the `version` that it was rendered at."""

    def __init__(self, version: int | None) -> None:
        self._version = version
        self._renderer: LeagueRenderer | None = None
        self._hashes: dict[str, int] = {}

    def events(self, league: League, viewer: LeagueViewer) -> bytes:
        """The events that bring the page up to date."""
        before, renderer = self._renderer, renderer_for(league)
        if renderer is before:
            return b""
        regions, had = renderer.regions(viewer), self._hashes
        self._renderer, self._hashes = renderer, {name: hash(it) for name, it in regions.items()}
        if not before and self._version == renderer.version(viewer):
            return b""
        if not before or before.layout != renderer.layout:
            return event(renderer.whole(viewer))
        changed = [event(it) for name, it in regions.items() if hash(it) != had.get(name)]
        return b"".join([renderer.cells_since(before), *changed])
