"""Changing many of somebody's matches, without holding up other people's moves."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from sqlalchemy import Connection

from hemloch.engine import rival_of
from hemloch.model.change import Change
from hemloch.model.offers import OfferKind
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.runtime.topics import league_topic, match_topic, owner_topic
from hemloch.storage import blocks
from hemloch.storage.bulk_edit import edit_matches

_AT_ONCE: Final = 20
_SLEEP_RATIO: Final = 2
_MAX_SLEEP_SECONDS: Final = 0.1
"""A batch that takes longer has mostly been waiting its turn."""


async def in_batches(ids: Sequence[str]) -> AsyncIterator[Sequence[str]]:
    """Sleeps between batches, so that most of the server's time is left to other requests."""
    for start in range(0, len(ids), _AT_ONCE):
        began = time.monotonic()
        yield ids[start : start + _AT_ONCE]
        if start + _AT_ONCE < len(ids):
            pause = _SLEEP_RATIO * (time.monotonic() - began)
            await asyncio.sleep(min(pause, _MAX_SLEEP_SECONDS))


async def change_each(
    runtime: Runtime, ids: Sequence[str], decide: Callable[[Change], None]
) -> None:
    """For a change that needs the log. A match that is deleted meanwhile is passed over."""

    async def change(match_id: str) -> None:
        with suppress(Refusal):
            await runtime.matches.change(match_id, decide)

    async for batch in in_batches(ids):
        await asyncio.gather(*map(change, batch))


async def write(runtime: Runtime, work: Callable[[Connection], Sequence[Change]]) -> None:
    """Run a transaction that edits matches without their logs, and then refresh their streams."""

    def transaction(connection: Connection) -> Sequence[Change]:
        runtime.db.notices.send_changes(connection, changes := work(connection))
        return changes

    changes = await runtime.db.write(transaction)
    for tag in {tag for change in changes for tag in change.owner_tags}:
        runtime.topics.wake(owner_topic(tag))
    for league_id in filter(None, {change.changed_league for change in changes}):
        runtime.topics.wake(league_topic(league_id))
    for match_id in (change.after.id for change in changes):
        if match_topic(match_id) in runtime.topics:
            with suppress(Refusal):
                await runtime.matches.reload(match_id)
        else:
            runtime.matches.evict(match_id)


async def mute_blocked(runtime: Runtime, player_id: str) -> None:
    """In each of the player's matches, mute whoever is blocked, and drop any rematch offer."""

    def work(connection: Connection, ids: Sequence[str]) -> list[Change]:
        pairs = blocks.involving(connection, player_id)

        def edit(change: Change) -> None:
            named, offer = change.before.named_players, change.before.offer
            for seat, own in named.items():
                if (own, named.get(rival_of(seat))) in pairs:
                    change.mute(seat, True)
                    if offer and offer.kind == OfferKind.REMATCH:
                        change.set_offer(None)

        return edit_matches(connection, ids, edit)

    unmuted = await runtime.db.read(blocks.unmuted_matches, player_id)
    async for batch in in_batches(unmuted):
        await write(runtime, partial(work, ids=batch))
