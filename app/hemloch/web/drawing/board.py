"""A position: the track, the Houses, the city, the Spoils and the supply."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from hemloch.engine import CardSet
from hemloch.engine.setup import District
from hemloch.views.clocks import Face
from hemloch.views.table.board import BoardView, Cell, DistrictRegion, HouseRegion, Pile
from hemloch.web.drawing.macros import Macros, Pieces, macros_in
from hemloch.wording.language import spoken


def whole_board(view: BoardView, centre: str = "") -> Markup:
    """For templates, whose `centre` is already HTML."""
    return Markup("".join(board(macros_in(spoken()), view, [centre] if centre else ())))


def board(
    draw: Macros,
    view: BoardView,
    centre: Sequence[str] = (),
    over: Sequence[str] = (),
    clocks: Sequence[Face] = (),
) -> Pieces:
    """`centre` takes the place of the Spoils, and `over` lies over the board."""

    def house(region: HouseRegion, where: str) -> Pieces:
        head, who, *rest = _house(draw, view.cards, region, where)
        return [head, who, *[draw.clock(it) for it in clocks if it.seat == region.seat], *rest]

    pieces = [draw.board_head(view.week, view.nights), *house(view.far, "far")]
    pieces.append(draw.city_head())
    for region in view.districts:
        pieces += _district(draw, view.cards, region)
    pieces += ["</div>", *house(view.near, "near"), draw.vault_head()]
    pieces += centre or _vault(draw, view)
    pieces += [
        "</div>",
        *_supply(draw, view.cards, view.supply, view.support_left),
        *over,
        "</div>",
    ]
    return pieces


def _vault(draw: Macros, view: BoardView) -> Pieces:
    if not view.spoils:
        return [draw.night_cards(view.nights)] if view.nights else []
    pieces = [draw.spoils_head()]
    for it in view.spoils:
        pieces.append(draw.spoil_head(it.status, it.fresh))
        pieces.append(
            draw.turned(it.spoil) if it.status == "used" else draw.spoil(view.cards, it.spoil)
        )
        pieces.append(draw.spoil_tail(it.notes, it.pick))
    return [*pieces, "</ul>"]


@lru_cache(maxsize=2048)
def _piles(draw: Macros, piles: tuple[Pile, ...]) -> str:
    """They end a side or a holding."""
    return "".join([*map(draw.pile, piles), "</ul></div>"])


@lru_cache(maxsize=1024)
def _grid(draw: Macros, district: District, cells: tuple[Cell, ...], empty: tuple[str, ...]) -> str:
    return "".join([draw.grid_head(district), *map(draw.square, cells), draw.grid_tail(empty)])


# The caches below serve the previews of one decision, which share most regions.
@lru_cache(maxsize=64)
def _house(draw: Macros, cards: CardSet, house: HouseRegion, where: str) -> Pieces:
    pieces = [
        draw.house_head(house.seat, where, house.to_act),
        draw.who(house.seat, house.name, house.level, house.you),
        draw.standing(house.markers_left, house.supremacy, "supremacy" in house.fresh),
    ]
    for kind, piles in (("cohort", house.cohort), ("items", house.items)):
        pieces += draw.holding_head(kind, bool(piles)), _piles(draw, piles)
    if house.agenda:
        pieces.append(draw.agenda(cards, house.agenda, house.goals))
    agenda = "hidden" if house.agenda_hidden else "shown" if house.agenda else ""
    return [
        *pieces,
        draw.score(house.influence, agenda, house.fresh),
        draw.house_tail(where, house.name),
    ]


@lru_cache(maxsize=128)
def _district(draw: Macros, cards: CardSet, region: DistrictRegion) -> Pieces:
    district = region.district
    pieces = [draw.district_head(district), draw.stakes(region.at_stake, region.to_come)]
    pieces += _grid(draw, district, region.cells, region.empty), draw.small_print(cards, district)
    for side, where in ((region.far, "far"), (region.near, "near")):
        pieces += (
            draw.side_head(district.id, side.seat, where, side.outlook, side.fresh),
            draw.side_name(side.name),
            draw.strength(side.strength, side.outlook, side.markers),
        )
        if side.pick:
            pieces += *map(draw.pile, side.piles), draw.side_pick(side.pick)
        else:
            pieces.append(_piles(draw, side.piles))
    if region.target:
        pieces += draw.forecast(region.notes), draw.target(region.target)
    return [*pieces, "</div>"]


@lru_cache(maxsize=32)
def _supply(draw: Macros, cards: CardSet, piles: tuple[Pile, ...], support_left: int) -> Pieces:
    return [
        draw.supply_head(),
        *[draw.stock(it, cards) for it in piles],
        draw.supply_tail(support_left),
    ]
