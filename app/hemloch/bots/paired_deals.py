"""One computer player on two card sets, with the same deals, and what is counted in each match."""

from collections.abc import Iterable
from random import Random
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from hemloch.bots.balance import BalanceSpec, Tally, face_name
from hemloch.bots.counterparts import line_up
from hemloch.bots.differences import Counts, PairedTally
from hemloch.bots.levels import LEVELS
from hemloch.bots.network import general_network
from hemloch.bots.player import move_at
from hemloch.engine import CardSet, Playthrough
from hemloch.engine.cards import ITEMS
from hemloch.engine.chance import draw
from hemloch.engine.seats import CHANCE

Sides: TypeAlias = tuple[BalanceSpec, BalanceSpec]


class ComparisonSpec(Struct, frozen=True):
    """Both sets are played with the level, seed and options of `balance`."""

    balance: BalanceSpec
    against: CardSet

    @property
    def sides(self) -> Sides:
        """What is played for each of the two sets."""
        own, lined_up = self.balance, line_up(self.balance.cards, self.against)
        rows = zip(own.cards.districts, lined_up.districts, strict=True)
        backs = own.backs and tuple(played.id for it, played in rows if it.id in own.backs)
        ours = replace(own, cards=lined_up.cards, backs=backs)
        return ours, replace(ours, cards=lined_up.against)


def play_deal(side: BalanceSpec, number: int, player_seed: str = "") -> Playthrough:
    """Chance has random numbers of its own, so nothing that a seat does changes the deal.

    The general network plays even a house set, as the one fitted to it would be another player.
    """
    chance = Random(f"deal {side.seed} {number}")
    player = Random(f"player {side.seed} {number} {player_seed}")
    play = Playthrough.of(side.setup(number, chance))
    # The engine draws Night cards in order of their Markers, which a change to one would upset.
    nights = chance.sample(play.state.setup.nights, len(play.state.setup.nights))
    while play.to_act is not None:
        state = play.state
        if play.to_act != CHANCE:
            move = move_at(state, LEVELS[side.level], player, network=general_network())
            play = play.after_move(move)
        elif state.decision.options[0].startswith("night "):
            night = nights[len(state.nights)]
            play = play.after([f"night {night.district} {night.markers}"])
        else:
            play = play.after([draw(state.decision, chance.randrange)])
    return play


def counts_of(play: Playthrough) -> Counts:
    tally, cards = Tally(), play.state.setup.cards
    tally.add_match(play)
    times, (lead,) = tally.times, tally.leads
    counts: Counts = {
        ("first_player_wins",): (tally.points["match",], 1),
        ("score",): (sum(tally.scores.elements()), 2),
        ("margin",): (abs(lead), 1),
    }
    for spoil in (it.id for it in cards.spoils):
        counts["picked_first", spoil] = times["first pick", spoil], times["reveal", spoil]
        counts["spoil_used", spoil] = times["spoil", spoil], times["reveal", spoil]
    for item in ITEMS:
        counts["item_used", item] = times["use", item], 1
    for district in play.state.setup.districts:
        face = district.id, face_name(district.back)
        counts["scheme_triggered", *face] = times["scheme", *face], 1
    for agenda in cards.agendas:
        dealt = times["agenda", agenda.id]
        counts["holder_wins", agenda.id] = tally.points["agenda", agenda.id], dealt
        for goal in map(str, range(len(agenda.goals))):
            counts["goal_met", agenda.id, goal] = times["goal", agenda.id, goal], dealt
    return {figure: it for figure, it in counts.items() if it[1]}


def play_deals(spec: ComparisonSpec, numbers: Iterable[int]) -> PairedTally:
    tally, sides = PairedTally(), spec.sides
    for number in numbers:
        tally.add_deal(*(counts_of(play_deal(side, number)) for side in sides))
    return tally
