"""A server's use cases, a few browsers, and what the test knows of them apart from the server."""

import asyncio
import random
import secrets
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import wraps
from unittest.mock import patch

import pytest
from hypothesis import note, strategies
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule
from sqlalchemy import select

from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import open_runtime
from hemloch.runtime.ids import new_secret
from hemloch.services.leagues import lookup, rounds
from hemloch.services.matches import clocks
from hemloch.services.players import devices, follow_ups, vacations
from hemloch.services.ratings import recalculation
from hemloch.settings import Settings
from hemloch.storage import schema
from tests.support.matches import advance_uptime, new_browser
from tests.support.server import ADMIN_TOKEN
from tests.support.verdicts import made_up_verdict

BROWSERS = 8
NTFY = "https://ntfy.invalid"
SEEDS = strategies.integers(0, 2**16)


class NothingToDo(Exception):
    """The action has nothing to act on."""


@dataclass(eq=False)
class Browser:
    """`caller` is who the server takes it for now, and `earlier` who it was one step ago."""

    cookie: Caller
    caller: Caller
    earlier: Caller
    session: str = ""
    lost_seats: set = field(default_factory=set)

    def newcomer(self):
        return devices.NewDevice("client", self.caller, "Firefox", new_secret())


def action(act):
    """Make an async method a rule. All that it chooses follows from one drawn seed."""

    def step(self, seed):
        self.dice = random.Random(f"{seed} {self.steps}")
        self.run(self.take_step(act))

    step.__name__ = step.__qualname__ = act.__name__
    return rule(seed=SEEDS)(step)


def rare_action(act):
    """An action that a run takes no more than twice."""
    return precondition(lambda self: self.taken[act.__name__] < 2)(action(act))


def awaited(method):
    return wraps(method)(lambda self, **drawn: self.run(method(self, **drawn)))


async def _judge_at_once(job, position, move):
    start = len(position.steps)
    return made_up_verdict(start, start + len(move), position.play().to_act)


class World(RuleBasedStateMachine):
    """Nothing runs in the background, and no time passes, unless a step says so."""

    def __init__(self, new_database, folder):
        super().__init__()
        self.new_database, self.folder = new_database, folder
        self.settings = Settings(
            new_database(), ADMIN_TOKEN, rate_limits=False, webhook_origins=(NTFY,)
        )
        self.loop, self.patch = asyncio.Runner(), pytest.MonkeyPatch()
        self.run, self.server = self.loop.run, AsyncExitStack()
        self.now, self.uptime, self.steps, self.lag = 1_800_000_000_000, 0, 0, 0
        self.taken = Counter()
        self._make_repeatable()
        self.browsers = [Browser(*[new_browser()] * 3) for _ in range(BROWSERS)]
        self.matches, self.before, self.leagues, self.backups = {}, {}, [], []
        self.passwords, self.names, self.words, self.invites = {}, {}, {}, {}
        self.deleted, self.suspended, self.blocks, self.erased = set(), set(), set(), set()
        self.acting, self.last_offer, self.began = set(), {}, {}
        self.bots, self.followers = set(), {}
        self.run(self.start_server())

    def _make_repeatable(self):
        chance = random.Random(0)
        self.patch.setattr(time, "time_ns", lambda: self.now * 10**6)
        self.patch.setattr(secrets, "choice", chance.choice)
        self.patch.setattr(secrets, "randbelow", chance.randrange)
        self.patch.setattr(secrets, "token_bytes", chance.randbytes)

    def teardown(self):
        self.run(self.server.aclose())
        self.loop.close()
        self.patch.undo()

    async def start_server(self):
        await self.server.aclose()
        self.followers.clear()
        opening = open_runtime(self.settings, migrated=True)
        self.runtime = await self.server.enter_async_context(opening)
        self.uptime = await advance_uptime(self.runtime, 0)

    async def take_step(self, act):
        self.steps, self.now, self.lag = self.steps + 1, self.now + 7, max(0, self.lag - 1)
        self.acting = set()
        self.taken[act.__name__] += 1
        try:
            await act(self)
        except NothingToDo:
            pass
        except Refusal as refusal:
            note(f"# refused: {refusal.why}")
        if not self.lag:
            await self.catch_up()
        await self.look()

    @asynccontextmanager
    async def reviewing_at_once(self):
        """The reviews that a step asks for end with it. Time stands still here, so the claim of
        one that a restart cut short would never lapse.
        """
        with patch.object(self.runtime.workers.background, "run", _judge_at_once):
            try:
                yield
            finally:
                await asyncio.gather(*self.runtime.tasks.running("spare-reviews").values())

    async def catch_up(self):
        """What the scheduler would do."""
        await clocks.end_overdue(self.runtime)
        await follow_ups.finish_pending(self.runtime)
        await vacations.end_due(self.runtime)
        await rounds.advance_due(self.runtime)
        await recalculation.catch_up(self.runtime)

    async def look(self):
        for browser in self.browsers:
            browser.earlier = browser.caller
            await self.recognise(browser)
        ids = [it.id for it in await self.rows(schema.matches)]
        self.before = self.matches
        self.matches = {it: await self.runtime.matches.fetch(it) for it in sorted(ids)}
        for match in self.matches.values():
            if match.status == Status.PLAYING:
                self.began.setdefault(match.id, self.steps)
        if not self.lag:  # fetching a league would bring it up to date
            ids = sorted(it.id for it in await self.rows(schema.leagues))
            self.leagues = [await lookup.fetch(self.runtime, it) for it in ids]

    async def recognise(self, browser):
        browser.caller = browser.cookie
        if browser.session:
            browser.caller = await devices.recognise(self.runtime, browser.cookie, browser.session)

    async def rows(self, table):
        return await self.runtime.db.read(lambda it: it.execute(select(table)).all())

    async def send(self, use_case, *arguments, **options):
        """Now and then the answer is lost, and the request is sent again."""
        shown = [it.name or it.digest[:6] if isinstance(it, Caller) else it for it in arguments]
        note(f"# {use_case.__name__}: {[it for it in shown if isinstance(it, str | int)]}")
        answer = await use_case(self.runtime, *arguments, **options)
        if self.dice.random() < 0.2:
            note("# and again")
            with suppress(Refusal):
                await use_case(self.runtime, *arguments, **options)
        return answer

    def one_of(self, things):
        if not (things := list(things)):
            raise NothingToDo
        return self.dice.choice(things)

    def often(self):
        return self.dice.random() < 0.7

    def callers(self):
        """Or only those of requests that were let in just before the last step changed them."""
        late = [it.earlier for it in self.browsers if it.earlier != it.caller]
        return late if late and self.often() else [it.caller for it in self.browsers]

    def named(self):
        return [it for it in self.browsers if it.caller.name]

    def seated(self, which):
        """One of those matches, and a caller who has a seat in it."""
        wanted = [it for it in self.matches.values() if which(it)]
        return self.one_of(
            (it, by) for by in self.callers() for it in wanted if it.seat_held_by(by)
        )

    def asks(self, caller, offer=False):
        """The caller wants a match now, or with an `offer` whenever somebody takes it up."""
        self.acting |= {caller.owner.digest, caller.digest}
        if offer:
            self.last_offer |= dict.fromkeys((caller.owner.digest, caller.digest), self.steps)
