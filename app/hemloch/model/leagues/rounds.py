"""Who meets whom in a league's next round, and who holds Supremacy first."""

from collections import Counter
from itertools import combinations
from typing import Final

from hemloch.model.leagues import knockout
from hemloch.model.leagues.league import (
    NOBODY,
    DecidedBy,
    Format,
    League,
    Member,
    Pairing,
    pair,
    stages_for,
)
from hemloch.model.leagues.standings import standings

MAX_START_IMBALANCE: Final = 2
"""In a Swiss, how many more times a member may start than not, or the other way round."""


def rounds_for(format_: str, members: int, wanted: int = 0) -> int:
    """By default a Swiss has enough rounds to find one winner. It has at most half as many rounds
    as players, since up to then a round without repeated pairings always exists.
    """
    seats = members + members % 2
    if format_ == Format.ROUND_ROBIN:
        return seats - 1
    if format_ == Format.KNOCKOUT:
        return stages_for(members)
    return min(wanted or stages_for(members), seats // 2)


def rounds_at_start(league: League) -> int:
    """Of a league that has yet to start, with those of its final."""
    table = rounds_for(league.format, len(league.members), league.rounds)
    return table + (stages_for(league.final) if league.final else 0)


def rounds_after(league: League, pairings: list[Pairing]) -> int:
    """How many it has once these begin. Withdrawals can shorten a final, or bring it forward."""
    if not pairings:
        return league.round
    begins_knockout = pairings[0].slot is not None and not league.in_knockout
    return league.round + stages_for(2 * len(pairings)) if begins_knockout else league.rounds


def next_round(league: League) -> list[Pairing]:
    """Empty if the league is over. A pairing that needs a match has no winner yet."""
    if league.in_knockout:
        return knockout.next_round(league)
    if league.format == Format.KNOCKOUT:
        return knockout.first_round(league, [it.player_id for it in league.members])
    if league.is_abandoned and not league.paced:
        return []
    return _table_round(league) or _final(league)


def finalists(league: League) -> list[Member]:
    """The best of those who are ready, in the order of their seeds in its final."""
    return [it.member for it in standings(league) if league.is_ready(it.member)][
        : league.final or 0
    ]


def _final(league: League) -> list[Pairing]:
    seeded = [it.player_id for it in finalists(league)] if league.final else []
    return knockout.first_round(league, seeded) if seeded[1:] else []


def _table_round(league: League) -> list[Pairing]:
    # A paced league is not ended by absences, as the absent can come back in any break.
    remaining = [
        it.player_id for it in league.members if not (it.is_out if league.paced else it.withdrawn)
    ]
    if league.round >= league.table_rounds or len(remaining) < 2:
        return []
    ready = [it.player_id for it in league.members if league.is_ready(it)]
    if league.format != Format.SWISS:
        return _round_robin(league, ready)
    if len(ready) > 1 and (pairings := _swiss(league, ready)):
        return pairings
    # Nobody may end a Swiss by sitting out. If it has no round without them, they forfeit one.
    pairings = _swiss(league, remaining) if remaining != ready else []
    return [
        pair(it.round, it.orange, it.blue, ready) if it.blue else it
        for it in pairings
        if it.blue or it.orange in ready
    ]


def _round_robin(league: League, active: list[str]) -> list[Pairing]:
    """The circle method. One member, or else the bye, stays put while the others go round."""
    number, turn = league.round + 1, league.round
    circle = [it.player_id for it in league.members]
    fixed = None if len(circle) % 2 else circle.pop()
    circle = circle[turn:] + circle[:turn]
    pairs = [(circle[n], circle[-n])[:: 1 if n % 2 else -1] for n in range(1, len(circle) // 2 + 1)]
    if fixed:
        pairs.insert(0, (circle[0], fixed)[:: -1 if turn % 2 else 1])
    bye = [] if fixed else [Pairing(number, circle[0], None, None, NOBODY, DecidedBy.BYE)]
    return [*(pair(number, orange, blue, active) for orange, blue in pairs), *bye]


def _swiss(league: League, active: list[str]) -> list[Pairing]:
    """A minimum-cost matching with no repeated pairing. The bye counts as one more rival."""
    import networkx  # it is large, and few servers ever need it

    half_points: Counter[str] = Counter()
    start_balance: Counter[str] = Counter()
    started_last: dict[str, bool] = {}
    met = set()
    for pairing in league.pairings:
        for player, rival, points in pairing.sides():
            half_points[player] += int(2 * points)
            met.add((player, rival))
            if rival:
                started_last[player] = player == pairing.orange
                start_balance[player] += 1 if started_last[player] else -1
    order = sorted(active, key=lambda it: -half_points[it])
    level, bye = Counter(half_points[it] for it in order), len(order)

    def cost(high: int, low: int) -> int:
        """Each concern outweighs the sum of all that come after it."""
        one = order[high]
        if low == bye:
            # A latecomer has waited already, and should not score by having come late.
            is_late = league.round > 0 and one not in started_last
            concerns = int(is_late), half_points[one], 0, 0, 2 * (bye - high)
        else:
            other = order[low]
            balances = start_balance[one], start_balance[other]
            clash = min(map(abs, balances)) if balances[0] * balances[1] > 0 else 0
            gap = half_points[one] - half_points[other]
            # Among those who are level, the upper half meets the lower.
            off_ideal = abs(low - high - level[half_points[one]] // 2)
            concerns = clash >= MAX_START_IMBALANCE, 0, gap**2, clash, off_ideal
        return sum(concern * 100_000**power for power, concern in enumerate(reversed(concerns)))

    rivals = [*order, None] if len(order) % 2 else order
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(
        (high, low, -cost(high, low))
        for high, low in combinations(range(len(rivals)), 2)
        if (rivals[high], rivals[low]) not in met
    )
    matching = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    if 2 * len(matching) < len(rivals):
        return []

    def paired(table: int, high: int, low: int) -> Pairing:
        number = league.round + 1
        if low == bye:
            return Pairing(number, order[high], None, None, "orange", DecidedBy.BYE)
        two = [order[high], order[low]][:: -1 if (table + league.round) % 2 else 1]
        two.sort(key=lambda it: (start_balance[it], started_last.get(it, False)))
        return Pairing(number, two[0], two[1])

    return sorted((paired(n, *it) for n, it in enumerate(matching)), key=lambda it: not it.blue)
