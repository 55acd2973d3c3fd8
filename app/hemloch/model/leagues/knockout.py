"""A knockout, as a whole league or as its final. Everything here follows from its pairings.

The higher seed holds Supremacy first. A tie whose match is drawn or closed is played once more with
the start swapped, and if that settles nothing either, the higher seed goes on.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hemloch.model.ending import Status
from hemloch.model.leagues.league import NOBODY, DecidedBy, League, Pairing, pair, stages_for
from hemloch.model.refusal import Refusal


class Tie(NamedTuple):
    """A place in the bracket, with its pairing and any replay. It has no pairing until its round
    begins, or if nobody has come through to it. One that `is_decided` may have no `winner`.
    """

    pairings: tuple[Pairing, ...] = ()
    is_decided: bool = False
    winner: str | None = None

    @property
    def players(self) -> list[str]:
        """The higher seed first."""
        return [player for it in self.pairings[:1] for player, *_ in it.sides()]


class Bracket(NamedTuple):
    """`stages` has the ties of each round from `first_round` to the final. The winners of ties 2n
    and 2n + 1 meet in tie n of the next stage. `seeds` count from 1.
    """

    first_round: int
    seeds: dict[str, int]
    stages: list[list[Tie]]

    @property
    def champion(self) -> str | None:
        return self.stages[-1][0].winner

    def reached(self) -> dict[str, int]:
        """For each player, the stage from 1 in which they went out, or else one past the final."""
        reached = dict.fromkeys(self.seeds, len(self.stages) + 1)
        for number, ties in enumerate(self.stages, 1):
            for tie in (it for it in ties if it.is_decided):
                reached |= {it: number for it in tie.players if it != tie.winner}
        return reached


def seeds_by_slot(stages: int) -> list[tuple[int, int]]:
    """The first stage from top to bottom. The best two can meet only in the final, the best four
    not before the semi-finals, and so on."""
    order = [1]
    for stage in range(1, stages + 1):
        order = [seed for it in order for seed in (it, 2**stage + 1 - it)]
    return list(zip(order[::2], order[1::2], strict=True))


def first_round(league: League, seeded: Sequence[str]) -> list[Pairing]:
    """The best seeds have the byes."""
    slots = seeds_by_slot(stages_for(len(seeded)))
    return _round(league, [[seeded[it - 1] for it in two if it <= len(seeded)] for two in slots])


def next_round(league: League) -> list[Pairing]:
    """Once every tie so far is decided. It is empty after the final, and if nobody is left."""
    found = bracket(league)
    ties = found.stages[league.round - found.first_round]
    meeting = [
        sorted(filter(None, (upper.winner, lower.winner)), key=found.seeds.__getitem__)
        for upper, lower in zip(ties[::2], ties[1::2], strict=False)
    ]
    return _round(league, meeting)


def replays(league: League) -> list[Pairing]:
    """Those that are due. They belong to the round that is on, and wait for no other tie."""
    if not league.in_knockout:
        return []
    found = bracket(league)
    open_ties = (it for it in found.stages[league.round - found.first_round] if not it.is_decided)
    level = (last for it in open_ties if (last := it.pairings[-1]).winner)
    return [Pairing(it.round, it.blue, it.orange, slot=it.slot) for it in level if it.blue]


def bracket(league: League) -> Bracket:
    """Only for a league that is `in_knockout`."""
    start, stored = league.table_rounds + 1, dict[tuple[int, int], tuple[Pairing, ...]]()
    for it in league.pairings:
        if it.slot is not None:
            stored[it.round, it.slot] = (*stored.get((it.round, it.slot), ()), it)
    count = sum(number == start for number, _ in stored).bit_length()
    seeds = {
        player: seed
        for slot, two in enumerate(seeds_by_slot(count))
        for player, seed in zip(Tie(stored[start, slot]).players, two, strict=False)
    }

    def tie(number: int, slot: int) -> Tie:
        pairings = stored.get((number, slot), ())
        if not pairings:
            return Tie(is_decided=number <= league.round)
        if number == league.round:
            return _latest_tie(league, pairings)
        # A later withdrawal must not change who went on.
        went_on = Tie(stored.get((number + 1, slot // 2), ())).players
        return Tie(pairings, True, next(filter(pairings[0].seat_of, went_on), None))

    stages = [
        [tie(start + stage, slot) for slot in range(2 ** (count - 1 - stage))]
        for stage in range(count)
    ]
    return Bracket(start, seeds, stages)


def is_level(pairing: Pairing) -> bool:
    return pairing.winner == "draw" or pairing.is_closed


def why_not_award(league: League, pairing: Pairing) -> Refusal | None:
    """A result stands once a pairing has been made from it."""
    if not league.in_knockout:
        return None
    if pairing.round < league.round:
        return Refusal("played-on")
    later = league.pairings[league.pairings.index(pairing) + 1 :]
    return Refusal("played-on/replay") if any(it.slot == pairing.slot for it in later) else None


def require_awardable(league: League, pairing: Pairing, winner: str) -> None:
    if refusal := why_not_award(league, pairing):
        raise refusal
    if winner == "draw" and league.in_knockout and league.status != Status.PLAYING:
        raise Refusal("league-over/draw")


def _latest_tie(league: League, pairings: tuple[Pairing, ...]) -> Tie:
    undecided, last = Tie(pairings), pairings[-1]
    if not last.winner:
        return undecided
    if not is_level(last):
        return Tie(pairings, True, {"orange": last.orange, "blue": last.blue}.get(last.winner))
    if pairings[1:]:  # whoever left before its end has forfeited it, so it would not be level
        return Tie(pairings, True, undecided.players[0])
    staying = [it for it in undecided.players if (one := league.member(it)) and not one.is_out]
    if len(staying) == 2:
        return undecided
    return Tie(pairings, True, next(iter(staying), None))


def _round(league: League, meeting: list[list[str]]) -> list[Pairing]:
    """`meeting` has each slot's players, the higher seed first. Whoever has left forfeits."""
    number, staying = league.round + 1, [it.player_id for it in league.members if not it.is_out]

    def paired(slot: int, high: str, low: str | None = None) -> Pairing:
        if low:
            return pair(number, high, low, staying, slot)
        winner = "orange" if high in staying else NOBODY
        return Pairing(number, high, None, None, winner, DecidedBy.BYE, slot)

    found = [paired(slot, *players) for slot, players in enumerate(meeting) if players]
    return sorted(found, key=lambda it: not it.blue)
