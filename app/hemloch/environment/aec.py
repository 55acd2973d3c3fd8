"""The environment itself: one step of the game for each action, with chance drawn inside."""

from random import Random
from typing import Any, Final, TypeAlias, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers
from pettingzoo.utils.env_logger import EnvLogger

from hemloch import Position
from hemloch.engine import (
    DRAW,
    SEATS,
    CardSet,
    Playthrough,
    Seat,
    State,
    result,
    rival_of,
    setup_of,
)
from hemloch.environment.actions import ACTIONS, actions_by_step, steps_by_action
from hemloch.environment.observations import HIGHEST, Parts, observation, parts_of
from hemloch.environment.rendering import table_text

Observation: TypeAlias = dict[str, NDArray[Any]]

AGENTS: Final[dict[Seat, str]] = {"orange": "player_0", "blue": "player_1"}
_SEAT_OF: Final = {agent: seat for seat, agent in AGENTS.items()}
_RENDER_MODES: Final = ("ansi", "human")


def wrapped_env(cards: CardSet, agendas: bool, render_mode: str | None) -> "HemlochEnv":
    """The wrappers pass every public name through.

    `step` does TerminateIllegalWrapper's job, as in PettingZoo 1.24 that wrapper spoils every match
    after an illegal action.
    """
    env = wrappers.AssertOutOfBoundsWrapper(HemlochEnv(cards, agendas, render_mode))
    return cast(HemlochEnv, wrappers.OrderEnforcingWrapper(env))


class HemlochEnv(AECEnv[str, Observation, int | None]):
    metadata = {  # noqa: RUF012
        "name": "hemloch_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(self, cards: CardSet, agendas: bool, render_mode: str | None) -> None:
        if not isinstance(cards, CardSet):
            raise TypeError(
                "cards must be a CardSet, from house_card_set or read_card_set,"
                f" not a {type(cards).__name__}"
            )
        if cards.by_hand:
            raise ValueError(
                "a set with cards that are carried out by hand has no environment,"
                " since nothing checks those steps against the card"
            )
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be ansi, human or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS.values())
        self.action_spaces = {agent: _action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._cards, self._deals, self._chance = cards, Random(), Random()
        self._opening = self._play = Playthrough.of(setup_of(cards, agendas=bool(agendas)))

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._deals = Random(str(int(seed)))  # As numbers, -1 and 1 are one seed.
        # A match that is cut short draws fewer cards, which must not change the next.
        self._chance = Random(self._deals.getrandbits(64))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._go_on_from(self._opening)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("None is the action only of an agent whose match is over")
        if (step := self.step_of(action)) in self._play.state.decision.options:
            self._go_on_from(self._play.after([step]))
        else:
            EnvLogger.warn_on_illegal_move()
            self._end({self.agent_selection: -1.0})

    def _go_on_from(self, play: Playthrough) -> None:
        self._play = play.after_chance(self._chance.randrange)
        if (outcome := result(self._play.state)) is None:
            self.agent_selection = AGENTS[self._play.state.seat_to_act]
        elif outcome.winner == DRAW:
            self._end({})
        else:
            self._end({AGENTS[outcome.winner]: 1.0, AGENTS[rival_of(outcome.winner)]: -1.0})
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: dict[str, float]) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards |= rewards
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        observed = self._observe(self._play.state, _SEAT_OF[agent])
        if self.terminations.get(agent, True):  # An illegal action leaves the decision open.
            observed["action_mask"][:] = 0
        return observed

    def _observe(self, state: State, seat: Seat) -> Observation:
        mask = np.zeros(ACTIONS, np.int8)
        if state.decision.actor == seat:
            actions = actions_by_step(self._cards, seat)
            mask[[actions[option] for option in state.decision.options]] = 1
        return {"observation": observation(state, seat), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return table_text(self._play.state)
        if self.render_mode == "human":
            print(table_text(self._play.state), end="\n\n")
        else:
            gymnasium.logger.warn("render() shows nothing unless a render_mode is given.")
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def position(self) -> Position:
        """The match as the agent to act knows it, or all of it at the end."""
        self._require_reset()
        return Position._for_seat_to_act(self._play)

    def step_of(self, action: int, seat: Seat | None = None) -> str:
        """The step that the number means for that seat, or else for the agent to act."""
        if not 0 <= action < ACTIONS:
            raise ValueError(f"an action is a number from 0 to {ACTIONS - 1}, not {action!r}")
        return steps_by_action(self._cards, self._seat(seat))[action]

    def action_of(self, step: str, seat: Seat | None = None) -> int:
        """The step's number for that seat, or else for the agent to act."""
        action = actions_by_step(self._cards, self._seat(seat)).get(step)
        if action is None:
            raise ValueError(f"{step!r} is not a step that a seat can take with these cards")
        return action

    def observation_of(self, position: Position) -> Observation:
        """What the seat to act would observe there, so that an agent can play anywhere."""
        state = position._record.play.state
        if state.setup.cards != self._cards:
            raise ValueError("the position has other cards than the environment")
        if position.to_act not in SEATS:
            raise ValueError("no seat is to act in the position")
        return self._observe(state, state.seat_to_act)

    def parts_of(self, observed: Observation) -> Parts:
        """An observation's parts by name, each in its shape."""
        return parts_of(observed["observation"])

    def _seat(self, seat: Seat | None) -> Seat:
        if seat is None:
            self._require_reset()
            return _SEAT_OF[self.agent_selection]
        if seat not in SEATS:
            raise ValueError(f"seat must be orange, blue or None, not {seat!r}")
        return seat

    def _require_reset(self) -> None:
        if not self._play.steps:
            raise ValueError("no agent is to act before reset()")


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS)


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        {
            "observation": spaces.Box(np.zeros_like(HIGHEST), HIGHEST, dtype=np.float32),
            "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8),
        }
    )
