"""What worker processes run. They import this module, so it loads no web or database code."""

from random import Random

from msgspec import Struct

from hemloch.bots import choose_move
from hemloch.bots.review import Verdict, judge
from hemloch.engine import CardSet, Playthrough, State, setup_of


class PortableState(Struct, frozen=True):
    """A state as it travels. Replaying it lets a worker share one Setup among all its jobs."""

    cards: CardSet
    backs: tuple[str, ...]
    agendas: bool
    steps: tuple[str, ...]

    @classmethod
    def of(cls, play: Playthrough, count: int | None = None) -> "PortableState":
        setup = play.state.setup
        return cls(setup.cards, setup.backs, setup.agendas, play.steps[:count])

    def state(self) -> State:
        return Playthrough.of(setup_of(self.cards, self.backs, self.agendas), self.steps).state


def move_in(portable: PortableState, level: str, seed: str) -> tuple[str, ...]:
    return choose_move(portable.state(), level, Random(seed))


def verdict_on(portable: PortableState, move: tuple[str, ...]) -> Verdict:
    return judge(portable.state(), len(portable.steps), move)
