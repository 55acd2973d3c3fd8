"""Quick pairing. A seeker keeps asking, and whichever server answers looks for their rival."""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Final

from sqlalchemy import Connection

from hemloch.model.clock import MINUTE, PRESETS
from hemloch.model.credentials import Caller
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.model.seeks import KEPT, LEASE, Seek, rival_for
from hemloch.model.typed import require_one_of
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.matches import rateable, seating
from hemloch.storage import blocks, ratings, seeks
from hemloch.storage.matches import Conflict
from hemloch.wording.viewer import colour_name

_JUST_PAIRED: Final = MINUTE


async def own(runtime: Runtime, caller: Caller) -> Seek | None:
    return await runtime.db.read(partial(seeks.of, holder=caller.holder.digest, since=now() - KEPT))


async def match_for(runtime: Runtime, seek: Seek | None) -> Match | None:
    """The match that came of it, while that is being played."""
    if seek and seek.match_id:
        with suppress(Refusal):
            if (match := await runtime.matches.fetch(seek.match_id)).is_open:
                return match
    return None


async def begin(
    runtime: Runtime, caller: Caller, clock: str, rated: bool, client: str, typed: str = ""
) -> Seek | None:
    """It replaces the caller's other seek. One who has just been paired is given that match, so a
    second tap makes no second one. `typed` is a guest's name, if they have one."""
    require_one_of("clock", clock, PRESETS)
    if not caller.secret:
        raise Refusal("no-cookie")
    if rated:
        rateable.require_rateable(
            Mode.REMOTE, PRESETS[clock], rateable.newest_cards(), bool(caller.name)
        )
    runtime.limits.spend(limits.SEEKS, client)
    was, holder = await own(runtime, caller), caller.holder.digest
    if (match := await match_for(runtime, was)) and now() - match.created_at < _JUST_PAIRED:
        return was
    if not was or (was.clock, was.rated, was.match_id) != (clock, rated, None):
        name = await seating.name_for(runtime, typed, caller) if caller.name or typed else ""
        who = holder, bool(caller.player), bool(caller.name), caller.digest, name

        def work(connection: Connection) -> None:
            at, rating = now(), ratings.of(connection, holder).shown
            seeks.put(connection, Seek(*who, clock, rated, rating, at, at), was, at - KEPT)

        with suppress(Conflict):
            await runtime.db.write(work)
    return await ask(runtime, caller)


async def ask(runtime: Runtime, caller: Caller) -> Seek | None:
    """The caller's seek. Asking shows that they are still there, and may pair them."""
    holder, seek = caller.holder.digest, await own(runtime, caller)
    if not seek or seek.match_id:
        return seek

    def look(connection: Connection) -> tuple[Seek, Seek] | None:
        seeks.renew(connection, holder, at := now())
        pool = {it.holder: it for it in seeks.waiting(connection, at - LEASE, like=seek)}
        if holder not in pool or len(pool) < 2:
            return None
        rival = rival_for(holder, list(pool.values()), blocks.among(connection, pool), at)
        return (rival, pool[holder]) if rival else None

    if not (pair := await runtime.db.write(look)):
        return seek
    with suppress(Conflict):
        await _pair(runtime, *pair)
    return await own(runtime, caller)


async def _pair(runtime: Runtime, orange: Seek, blue: Seek) -> None:
    wish = seating.NewMatch(
        Mode.REMOTE,
        orange.name or colour_name("orange"),
        rateable.newest_cards(),
        public=True,
        rival=blue.name or colour_name("blue"),
        pace=PRESETS[orange.clock],
        rated=orange.rated,
    )
    change = seating.between(wish, orange.caller, blue.caller, await runtime.uptime.now())
    change.paired = True

    def claim(connection: Connection) -> None:
        if not seeks.claim(connection, (orange, blue), change.after.id):
            raise Conflict

    change.also(claim)
    await runtime.matches.commit(change)


async def stop(runtime: Runtime, caller: Caller) -> Seek | None:
    """Returns the seek if it was too late, and it has a match."""
    await runtime.db.write(partial(seeks.drop, holder=caller.holder.digest))
    return await own(runtime, caller)


async def waiting(runtime: Runtime, caller: Caller) -> Counter[tuple[str, bool]]:
    """How many others wait, by clock and by whether they want it rated."""
    found = await runtime.db.read(partial(seeks.waiting, since=now() - LEASE))
    return Counter((it.clock, it.rated) for it in found if it.holder != caller.holder.digest)
