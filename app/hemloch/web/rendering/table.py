"""The table's regions as HTML: all of them in their frame, or those that a page lacks."""

import re
from array import array
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache
from typing import Final
from zlib import crc32

from markupsafe import Markup
from starlette.requests import Request

from hemloch.assets import STATIC, TEMPLATES
from hemloch.views import guided, practice, puzzles
from hemloch.views.table import board, city, explanations, form, houses, screen, table
from hemloch.views.table.form import FormView
from hemloch.views.table.regions import Region
from hemloch.web.http.bot_badge import with_bot_badges
from hemloch.web.http.responses import templates
from hemloch.web.http.streams import event
from hemloch.wording.language import Language, current_language

_MACROS: Final[dict[type[Region], tuple[str, str]]] = {
    board.TrackRegion: ("table/track.html", "track"),
    board.SpoilRegion: ("table/vault.html", "spoil"),
    board.OutcomeRegion: ("table/vault.html", "outcome"),
    board.SupplyRegion: ("table/supply.html", "supply_pile"),
    board.SupportRegion: ("table/supply.html", "support"),
    city.StakesRegion: ("table/city.html", "stakes"),
    city.GridRegion: ("table/city.html", "grid"),
    city.SideRegion: ("table/city.html", "side"),
    city.TargetRegion: ("table/city.html", "target"),
    houses.PlayerRegion: ("table/house.html", "player"),
    houses.ClockRegion: ("table/house.html", "house_clock"),
    houses.StandingRegion: ("table/house.html", "standing"),
    houses.HoldingRegion: ("table/house.html", "holding"),
    houses.AgendaRegion: ("table/house.html", "agenda"),
    houses.InfluenceRegion: ("table/house.html", "influence_parts"),
    houses.ScoreRegion: ("table/house.html", "score"),
    explanations.WeekExplanation: ("table/explanation_regions.html", "week"),
    explanations.SpoilsExplanation: ("table/explanation_regions.html", "spoils"),
    explanations.StrengthExplanation: ("table/explanation_regions.html", "strength"),
    explanations.StakesExplanation: ("table/explanation_regions.html", "stakes"),
    explanations.GridExplanation: ("table/explanation_regions.html", "grid"),
    explanations.PlayerExplanation: ("table/explanation_regions.html", "player"),
    explanations.ScoreExplanation: ("table/explanation_regions.html", "score"),
    explanations.MarkersExplanation: ("table/explanation_regions.html", "markers"),
    explanations.FigureExplanation: ("table/explanation_regions.html", "figure"),
    explanations.CohortExplanation: ("table/explanation_regions.html", "cohort"),
    explanations.ItemsExplanation: ("table/explanation_regions.html", "items"),
    explanations.AgendaExplanation: ("table/explanation_regions.html", "agenda"),
    form.TableRegion: ("table/table.html", "table_element"),
    form.FieldsRegion: ("table/table.html", "fields"),
    form.SecretsRegion: ("table/house.html", "secrets"),
    form.AnimationRegion: ("table/animation.html", "animation"),
    form.RecapRegion: ("table/animation.html", "recap"),
    form.OptionsRegion: ("table/options.html", "options"),
    form.NoticeRegion: ("table/dock.html", "notice"),
    form.PromptRegion: ("table/dock.html", "prompt"),
    form.TrayRegion: ("table/dock.html", "tray"),
    form.ButtonsRegion: ("table/dock.html", "buttons"),
    form.UnconfirmedRegion: ("table/log_lines.html", "unconfirmed"),
    table.LogRegion: ("table/log_lines.html", "log_lines"),
    screen.MatchToolsRegion: ("table/dock.html", "match_tools"),
    guided.GuidedToolsRegion: ("learn/regions.html", "tools"),
    guided.ChaptersRegion: ("learn/regions.html", "chapters"),
    practice.MistakeToolsRegion: ("practice/regions.html", "tools"),
    puzzles.PuzzleToolsRegion: ("puzzles/regions.html", "tools"),
}
_VERSION_MASK: Final = 2**44 - 1
_LINE_BREAK: Final = re.compile(r"\n[\n ]*")


def versions_of(regions: Iterable[Region]) -> list[int]:
    """What tells each from any other, in the current language.

    Python's hashes differ between processes, so another server sends a page every region once.
    """
    language = hash(current_language())
    return [(hash(region) ^ language) & _VERSION_MASK for region in regions]


def shown_versions(request: Request) -> set[int]:
    """The versions of the regions that the page says it shows."""
    try:
        return {int(it, 16) for it in request.headers.get("hemloch-regions", "").split()}
    except ValueError:
        return set()


def changed_regions(view: FormView, shown: Collection[int]) -> dict[int, str]:
    """The HTML, by version, of each region that is not `shown`. No page names `#table` itself."""
    language, regions = current_language(), view.regions
    return {
        version: _html(region, language)
        for region, version in zip(regions, versions_of(regions), strict=True)
        if version not in shown
    }


class TableEvents:
    """A stream's `table` events. Each has a line for each region that changed since the last."""

    __slots__ = ("_sent",)

    def __init__(self) -> None:
        self._sent = array("q")

    def next(self, view: FormView) -> bytes:
        changed = changed_regions(view, set(self._sent))
        self._sent = array("q", versions_of(view.regions))
        return event("\n".join(changed.values()), "table")


def whole_table(view: FormView) -> Markup:
    return Markup(_macro("table/table.html", "table")(view))


def draw(region: Region) -> Markup:
    return Markup(_html(region, current_language()))


def identify(region: Region) -> Markup:
    """The attributes of a region's element. No id needs escaping."""
    return Markup(f'id="{region.id}" data-region="{versions_of([region])[0]:x}"')


@cache
def release() -> int:
    """Changes with the table's frame, styles and scripts, which a page gets only by loading."""
    folders = TEMPLATES / "table", STATIC / "css" / "table", STATIC / "js"
    return crc32(b"".join(it.read_bytes() for each in folders for it in sorted(each.iterdir())))


@lru_cache(maxsize=8192)
def _html(region: Region, language: Language) -> str:
    """On one line."""
    return with_bot_badges(_LINE_BREAK.sub(" ", str(_macro(*_MACROS[type(region)])(region))))


@cache
def _macro(template: str, name: str) -> Callable[[object], Markup]:
    macro: Callable[[object], Markup] = getattr(templates.get_template(template).module, name)
    return macro


templates.globals.update(draw=draw, identify=identify, release=release)
