"""Following a league's matches all at once."""

from hemloch.model.match import MATCH_ID
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.runtime.projectors import REFRESH_SECONDS, Scene


def start(runtime: Runtime) -> None:
    runtime.scheduler.every(REFRESH_SECONDS, runtime.projectors.refresh)


async def fetch(runtime: Runtime, league_id: str) -> Scene:
    if MATCH_ID.fullmatch(league_id) and (scene := await runtime.projectors.read(league_id)):
        return scene
    raise Refusal("no-such-league")
