"""A seeker's side of quick pairing: beginning to wait, asking for a rival, and stopping."""

from collections import Counter
from contextlib import suppress

from hemloch.model.clock import PRESETS
from hemloch.model.credentials import Caller
from hemloch.model.match import Match, Mode
from hemloch.model.pairing import SEEK_LEASE, SEEK_LIFETIME, Seek
from hemloch.model.ratings import Rating
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import require_one_of
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.matches import rateable, seating
from hemloch.services.pairing import batches
from hemloch.storage import pairing, ratings
from hemloch.wording.language import current_language


async def own_seek(runtime: Runtime, caller: Caller) -> Seek | None:
    return await runtime.db.read(pairing.find, caller.owner.digest, since=now() - SEEK_LIFETIME)


async def match_for(runtime: Runtime, seek: Seek | None) -> Match | None:
    """The match that the seek led to, while it is being played."""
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
    if caller.is_bot:
        raise Refusal("no-bots")
    require_one_of("clock", clock, PRESETS)
    if not caller.secret:
        raise Refusal("no-cookie")
    if rated:
        cards = rateable.newest_cards()
        rateable.require_rateable(Mode.REMOTE, PRESETS[clock], cards, bool(caller.name))
    runtime.limits.spend(limits.SEEKS, client)
    owner = caller.owner.digest
    rating = await runtime.db.read(ratings.of_player, owner) if caller.name else Rating()
    name = await seating.name_for(runtime, typed, caller) if caller.name or typed else ""
    who = owner, bool(caller.player), bool(caller.name), caller.digest, name
    seek = Seek(*who, clock, rated, rating.shown, at := now(), at, language=current_language().code)
    return await batches.submit(runtime, owner, seek)


async def poll(runtime: Runtime, caller: Caller) -> Seek | None:
    """The caller's seek. Asking shows that they are still there, and may pair them."""
    seek = await own_seek(runtime, caller)
    return await batches.submit(runtime, seek.holder) if seek and not seek.match_id else seek


async def stop(runtime: Runtime, caller: Caller) -> Seek | None:
    """Cancel the caller's seek. If it has already been paired, it stays and is returned."""
    await runtime.db.write(pairing.drop, caller.owner.digest)
    return await own_seek(runtime, caller)


async def count_others(runtime: Runtime, caller: Caller) -> Counter[tuple[str, bool]]:
    """How many others wait, by clock and by whether they want it rated."""
    since = now() - SEEK_LEASE
    return await runtime.db.read(pairing.count_waiting, since, but_for=caller.owner.digest)
