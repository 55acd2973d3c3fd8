import asyncio
import os
import time
from contextlib import asynccontextmanager

import pytest

from app.services import moves, offers, opponent, thinking
from app.services.core import open_core
from app.services.opponent import Opponent
from app.services.thinking import ThinkingFailed, Worker, Workers
from tests.support.computer import Desk, new_match, until
from tests.support.selfplay import bot

pytestmark = pytest.mark.anyio


@asynccontextmanager
async def seated(core):
    desk = Desk()
    computer = Opponent(core, desk)
    core.hub.observers.append(computer.notice)
    yield computer, desk
    await computer.errands.cancel()


async def log_of(core, match):
    return [(entry.kind, entry.actor) for entry in (await core.reload(match.id)).entries[2:]]


async def human_move(core, match, host, seed):
    return await moves.move(core, match.id, host, match.seq, bot("easy", seed)(match.play.state))


async def test_a_takeback_discards_the_move_being_thought_of(core):
    async with seated(core) as (computer, desk):
        match, host = await new_match(core, "bot", first="orange")
        match = await human_move(core, match, host, seed=1)
        await desk.asked()
        match = await offers.ask_takeback(core, match.id, host, match.seq)
        match = await human_move(core, match, host, seed=2)
        await desk.answer()
        second_thought = await desk.answer()
        await until(lambda: not computer.errands)
    kinds = [("move", "orange"), ("takeback", "orange"), ("move", "orange"), ("move", "blue")]
    assert await log_of(core, match) == kinds
    assert (await core.fetch(match.id)).play.steps == match.play.steps + second_thought


async def test_a_resignation_ends_its_thinking(core):
    async with seated(core) as (computer, desk):
        match, host = await new_match(core, "bot", first="blue")
        await desk.asked()
        await moves.resign(core, match.id, host)
        await desk.answer()
        await until(lambda: not computer.errands)
    assert await log_of(core, match) == [("resign", "orange")]


async def test_two_servers_think_and_one_move_lands(core):
    async with (
        open_core(core.settings, migrated=True) as other,
        seated(core) as (computer, desk),
        seated(other) as (other_computer, other_desk),
    ):
        match, _ = await new_match(core, "bot", first="blue")
        await other.fetch(match.id)
        await asyncio.gather(desk.asked(), other_desk.asked())
        await asyncio.gather(desk.answer(), other_desk.answer())
        await until(lambda: not computer.errands and not other_computer.errands)
    assert await log_of(core, match) == [("move", "blue")]


async def test_the_sweep_finds_the_move_of_a_server_that_died(core, monkeypatch):
    monkeypatch.setattr(opponent, "SWEEP_SECONDS", 0.01)
    async with seated(core) as (computer, desk), open_core(core.settings, migrated=True) as other:
        computer.errands.start("the sweep", computer.sweep)
        await new_match(other, "hotseat", first="blue")
        match, _ = await new_match(other, "bot", first="blue")
        await desk.answer()
        await until(lambda: match.id not in computer.errands)
        assert desk.jobs.empty()
    assert await log_of(core, match) == [("move", "blue")]


async def test_it_still_moves_if_no_worker_can_think(core):
    async with seated(core) as (computer, desk):
        match, _ = await new_match(core, "bot", first="blue")
        await desk.fail()
        await until(lambda: not computer.errands)
    assert await log_of(core, match) == [("move", "blue")]


async def test_the_impatient_go_first_and_a_cancelled_wait_loses_no_worker():
    workers, served = Workers(1), []

    async def wait(name, patience):
        async with workers.one(patience):
            served.append(name)

    async with workers.one(0):
        waits = {"review": 600, "gone": 0, "hard": 300, "easy": 0}
        tasks = [asyncio.create_task(wait(*each)) for each in waits.items()]
        await asyncio.sleep(0)
        tasks[1].cancel()
        assert served == []
    await asyncio.gather(*tasks, return_exceptions=True)
    assert served == ["easy", "hard", "review"]


async def test_a_worker_gives_up_on_a_job_that_kills_or_hangs_it(monkeypatch):
    monkeypatch.setattr(thinking, "_ATTEMPTS", 1)
    worker = Worker()
    try:
        with pytest.raises(ThinkingFailed):
            await worker.run(os._exit, 1)
        with monkeypatch.context() as briefly, pytest.raises(ThinkingFailed):
            briefly.setattr(thinking, "_HUNG_SECONDS", 0.01)
            await worker.run(time.sleep, 600)
        assert await worker.run(abs, -2) == 2
    finally:
        worker.stop()
