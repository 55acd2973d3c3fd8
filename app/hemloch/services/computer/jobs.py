"""What worker processes run. They import this module, so it loads no web or database code."""

from random import Random

from msgspec import Struct

from hemloch.bots import puzzles
from hemloch.bots.analysis import Analysis, Judgement, analysis_of, judge_against
from hemloch.bots.balance import BalanceSpec, Tally, play_matches
from hemloch.bots.differences import Counts
from hemloch.bots.levels import Level
from hemloch.bots.paired_deals import counts_of, play_deal
from hemloch.bots.player import move_at
from hemloch.bots.review import Verdict, review_move
from hemloch.engine import CardSet, Playthrough, State, setup_of


class PortableState(Struct, frozen=True):
    """A state as it is sent to a worker. Replaying it lets the worker's jobs share one Setup."""

    cards: CardSet
    backs: tuple[str, ...]
    agendas: bool
    steps: tuple[str, ...]

    @classmethod
    def of(cls, play: Playthrough, count: int | None = None) -> "PortableState":
        setup = play.state.setup
        return cls(setup.cards, setup.backs, setup.agendas, play.steps[:count])

    def play(self) -> Playthrough:
        return Playthrough.of(setup_of(self.cards, self.backs, self.agendas), self.steps)

    def state(self) -> State:
        return self.play().state


def choose_move(portable: PortableState, level: Level, seed: str) -> tuple[str, ...]:
    return move_at(portable.state(), level, Random(seed))


def answer_to(portable: PortableState) -> puzzles.Reply:
    return puzzles.best_reply(portable.state())


def blunder_in(portable: PortableState) -> puzzles.Blunder | None:
    return puzzles.blunder_in(portable.play())


def solution_in(portable: PortableState) -> tuple[str, ...]:
    return puzzles.best_move(portable.state())


def judge_move(portable: PortableState, move: tuple[str, ...]) -> Verdict:
    return review_move(portable.state(), len(portable.steps), move)


def analyse_position(portable: PortableState, level: Level) -> Analysis:
    return analysis_of(portable.state(), level=level)


def judge_tried(
    portable: PortableState, level: Level, analysis: Analysis, move: tuple[str, ...]
) -> Judgement:
    return judge_against(analysis, portable.state(), move, level)


def play_balance_match(spec: BalanceSpec, number: int) -> Tally:
    return play_matches(spec, [number])


def play_compared_match(side: BalanceSpec, number: int) -> Counts:
    return counts_of(play_deal(side, number))
