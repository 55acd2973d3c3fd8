"""The past matches that somebody's progress is worked out from."""

from hemloch.model.credentials import Caller
from hemloch.model.progress import PastMatch
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.computer.spare_reviews import request_reviews
from hemloch.storage import progress


async def past_matches(runtime: Runtime, owner: Caller) -> list[PastMatch]:
    """The newest first. Those that have no review are asked for."""
    await request_reviews(runtime, owner)
    return await runtime.db.read(progress.past_matches, owner.digest, now())
