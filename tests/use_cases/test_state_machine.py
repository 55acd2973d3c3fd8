"""Any order of use cases keeps the invariants. A new feature adds its actions and invariants."""

import os
import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import initialize, run_state_machine_as_test

from hemloch.model.refusal import Refusal
from tests.use_cases.bot_actions import BotActions
from tests.use_cases.editor_actions import EditorActions
from tests.use_cases.host_actions import HostActions
from tests.use_cases.invariants import Invariants
from tests.use_cases.league_actions import LeagueActions
from tests.use_cases.long_match_actions import LongMatchActions
from tests.use_cases.match_actions import MatchActions
from tests.use_cases.player_actions import PlayerActions
from tests.use_cases.practice_actions import PracticeActions
from tests.use_cases.webhook_actions import WebhookActions
from tests.use_cases.world import SEEDS, NothingToDo, awaited

RUNS = {"sqlite": 12, "postgres": 2}
NAMED = 5


class UseCases(
    MatchActions,
    LongMatchActions,
    PlayerActions,
    LeagueActions,
    PracticeActions,
    EditorActions,
    HostActions,
    WebhookActions,
    BotActions,
    Invariants,
):
    @initialize(seed=SEEDS)
    @awaited
    async def a_small_club(self, seed):
        self.dice = random.Random(seed)
        for browser in self.browsers[:NAMED]:
            await self.register(browser)
        await self.register(self.browsers[NAMED], bot=True)
        for act in (UseCases.new_league, *[UseCases.new_match] * 4):
            await self.take_step(act)
        await self.take_step(UseCases.share_seats)
        self.take_backup()

    async def share_seats(self):
        for owner in self.named():
            with suppress(NothingToDo, Refusal):
                await self.share_a_seat(owner.caller, self.browsers[-1])


@pytest.mark.slow
@pytest.mark.parametrize("kind", RUNS)
def test_the_invariants_hold_after_every_step(kind, migrated_database, tmp_path):
    """HEMLOCH_TEST_RUNS and HEMLOCH_TEST_SEED make it longer, or another."""

    @seed(int(os.environ.get("HEMLOCH_TEST_SEED", 1)))
    def machine():
        return UseCases(lambda: migrated_database(kind), tmp_path)

    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=int(os.environ.get("HEMLOCH_TEST_RUNS", RUNS[kind])),
            stateful_step_count=60,
            phases=[Phase.generate],  # shrinking would outlast the time limit of a test
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
