"""The questions that the kernel answers. Each is about a state in which a seat is to act."""

from collections.abc import Callable
from math import inf
from struct import Struct, pack
from time import thread_time
from typing import Final, NamedTuple
from zlib import crc32

from hemloch.bots.encoding import STEP_SIZE, state_bytes, step_text, table_bytes
from hemloch.bots.kernel import Kernel, kernel
from hemloch.bots.network import Network, network_for
from hemloch.engine import SEATS, Setup, State
from hemloch.engine.night import DAWN

_TURN: Final = Struct("<f I 96s 8x")
_NUMBER: Final = Struct("<i")
_BEYOND_ANY_LEAD: Final = 1e6


class Turn(NamedTuple):
    """A Spoil, a Special Action, or one pick at a Week's end.

    `merit` is the final lead in Influence that the seat which takes it can expect.
    """

    merit: float
    setup: Setup
    encoded: bytes

    @property
    def steps(self) -> tuple[str, ...]:
        starts = range(0, len(self.encoded), STEP_SIZE)
        return tuple([step_text(self.setup, self.encoded[at : at + STEP_SIZE]) for at in starts])

    @property
    def is_a_pass(self) -> bool:
        return step_text(self.setup, self.encoded[:STEP_SIZE]) == "pass"


class Forecast(NamedTuple):
    """A move's merit, and the best turns after it. Both are void unless all `rounds` were done."""

    merit: float
    turns: list[Turn]
    rounds: int


class Search:
    """All its queries share one budget of steps. The time limit is only for slow machines."""

    def __init__(
        self,
        steps: int,
        seconds: float = inf,
        clock: Callable[[], float] = thread_time,
        network: Network | None = None,
    ) -> None:
        self.steps_left, self._network = steps, network
        self._kernel = kernel()  # first, so that starting it takes none of the time
        deadline = clock() + seconds * self._kernel.slowdown
        self._is_late = lambda: clock() >= deadline  # the kernel keeps it, so it holds no `self`

    def ideas(self, state: State, beam: int) -> list[Turn]:
        """The best turn for each idea, without looking ahead, and the best idea first.

        An idea is a Spoil with the place of its Minion, or a Special Action.
        """
        return self._turns(state, "list_ideas", beam)

    def best(self, state: State, beam: int, depth: int = DAWN) -> Turn:
        """The best turn, seen up to `depth` turns further ahead, but not past the Night's end."""
        return self._turns(state, "look_ahead", beam, depth)[0]

    def solve(
        self, state: State, low: float = -_BEYOND_ANY_LEAD, high: float = _BEYOND_ANY_LEAD
    ) -> Turn | None:
        """In the last Night, the best turn by trying everything; None if the budget runs out.

        Its merit is exact between `low` and `high`, and otherwise a bound. At `low` or less it has
        no steps. A tie that placed Markers decide counts as a lead of a half.
        """
        return next(iter(self._turns(state, "solve_ending", low, high)), None)

    def ranked(self, state: State, beam: int, count: int) -> tuple[list[Turn], int]:
        """Up to `count` of the best turns that really differ, and how many rounds found them.

        Each round of a search looks further ahead than the last, or else wider.
        """
        return self._turns(state, "rank_turns", beam, count), self._rounds()

    def foresee(self, state: State, after: State, beam: int, rounds: int) -> Forecast:
        """What comes of the seat's move from `state` to `after`, by that many rounds."""
        self._kernel.write("outcome", state_bytes(after))
        move, *turns = self._turns(state, "foresee_outcome", beam, rounds)
        return Forecast(move.merit, turns, self._rounds())

    def static_merit(self, state: State, after: State) -> float:
        """The merit of the seat's move from `state` to `after`, with no search."""
        self._kernel.write("outcome", state_bytes(after))
        return self._ask(state, "look_at_outcome")

    def _rounds(self) -> int:
        return int(_NUMBER.unpack(self._kernel.read("rounds", _NUMBER.size))[0])

    def _turns(self, state: State, question: str, *arguments: float) -> list[Turn]:
        count = int(self._ask(state, question, *arguments))
        turns = _TURN.iter_unpack(self._kernel.read("turns", count * _TURN.size))
        return [Turn(merit, state.setup, steps[: n * STEP_SIZE]) for merit, n, steps in turns]

    def _ask(self, state: State, question: str, *arguments: float) -> float:
        if state.decision.actor not in SEATS:
            raise ValueError("no seat is to act")
        load_state(self._kernel, state, self._network or network_for(state.setup.cards))
        self._kernel.write("budget", _NUMBER.pack(self.steps_left))
        self._kernel.is_late = self._is_late
        answer: float = self._kernel.call(question, *arguments)
        (self.steps_left,) = _NUMBER.unpack(self._kernel.read("budget", _NUMBER.size))
        return answer


def load_state(kernel: Kernel, state: State, network: Network) -> None:
    """Put the weights, the table and the state in the kernel's memory."""
    if kernel.network is not network:
        kernel.write("network", network.weights)
        kernel.write("fit", pack("<2I", crc32(network.weights), network.cards is not None))
        kernel.network = network
    kernel.write("table", table_bytes(state))
    kernel.write("state", state_bytes(state))
