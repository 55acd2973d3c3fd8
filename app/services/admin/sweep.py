"""Verifying stored matches, and flagging the damaged ones.

A server's sweep runs in a worker process, so it takes no time from the event loop and leaves the
cache of live matches alone. Its progress is stored, so every server can show it.
"""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Final, TypeAlias

from msgspec.structs import replace
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from app.services import keys
from app.services.admin.verification import Fault, fault_of
from app.services.core import Core
from app.services.match import Match
from app.services.pool import Pool
from app.services.refusal import Unavailable
from app.storage import faults, figures, listing, matches
from app.storage.connection import engine_for, parse_url, reading, reason
from app.storage.faults import Run

BATCH: Final = 200
_NICENESS: Final = 5
_SILENT_MS: Final = 60_000
_QUICK_SECONDS: Final = 5

Findings: TypeAlias = dict[str, str | None]
"""What is wrong with each match, by id: None if nothing is."""


async def verify(core: Core, match_id: str) -> tuple[Match, Fault | None]:
    """Replay one match from storage, and bring its flag up to date."""
    match = await core.reload(match_id)
    fault = fault_of(match)
    found: Findings = {match.id: fault.text if fault else None}
    flagged = await core.db.read(partial(faults.of, ids=[match.id]))
    if flagged.get(match.id) != found[match.id]:
        await core.db.write(partial(faults.record, found=found, at=keys.now()))
    return match, fault


async def count(core: Core) -> int:
    return sum((await core.db.read(figures.matches_by_status)).values())


async def verify_all(core: Core, pool: Pool | None = None) -> AsyncIterator[Findings]:
    """Every match, a batch at a time. With no `pool`, a thread of this process does the work."""
    after, url, loop = "", core.settings.database_url, asyncio.get_running_loop()
    while found := await loop.run_in_executor(pool, _verify_batch, url, after):
        await core.db.write(partial(faults.record, found=found, at=keys.now()))
        yield found
        after = next(reversed(found))


def _verify_batch(database_url: str, after: str) -> Findings:
    engine, found = engine_for(parse_url(database_url)), Findings()
    try:
        with reading(engine) as connection:
            ids = listing.ids_after(connection, after, BATCH)
            loaded = [matches.load(connection, match_id) for match_id in ids]
    except DBAPIError as error:
        raise Unavailable(reason(error)) from None
    finally:
        engine.dispose()
    for stored in filter(None, loaded):
        fault = fault_of(Match.rebuilt(stored))
        found[stored.row.id] = fault.text if fault else None
    return found


async def latest(core: Core) -> Run | None:
    return await core.db.read(faults.latest_run)


def is_running(run: Run | None) -> bool:
    """A run that has gone silent ended with its server."""
    return run is not None and not run.done and keys.now() - run.at < _SILENT_MS


async def start(core: Core) -> None:
    """Begin a run in the background unless one is going, and wait for it if it is a quick one."""
    now = keys.now()
    run = Run(keys.new_id(), 0, await count(core), False, now, now)

    def begin(connection: Connection) -> bool:
        if is_running(faults.latest_run(connection)):
            return False
        faults.begin_run(connection, run)
        return True

    if await core.db.write(begin):
        ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        core.spawn(_carry_out(core, run, ended))
        if run.total <= BATCH:
            await asyncio.wait([ended], timeout=_QUICK_SECONDS)


async def _carry_out(core: Core, run: Run, ended: asyncio.Future[None]) -> None:
    try:
        with Pool(1, _NICENESS) as pool:
            async for found in verify_all(core, pool):
                checked = run.checked + len(found)
                run = replace(run, checked=checked, total=max(checked, run.total), at=keys.now())
                if not await core.db.write(partial(faults.advance_run, run=run)):
                    return
        await core.db.write(partial(faults.advance_run, run=replace(run, done=True, at=keys.now())))
    finally:
        ended.set_result(None)
