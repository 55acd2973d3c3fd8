"""Playing on from a record."""

from hemloch.formats.records import Record
from hemloch.model.credentials import Caller
from hemloch.model.guards import require_position
from hemloch.model.match import Match, Mode
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.matches.seating import NewMatch, create
from hemloch.wording.viewer import colour_name


async def play_on(
    runtime: Runtime, record: Record, at: int, client: str, browser: Caller, key: str
) -> Match:
    """A new hot-seat match from that position, with chance drawn afresh from there."""
    play = require_position(record.play, at)
    if play.state.over:
        raise Refusal("match-over")
    setup, orange, blue = play.state.setup, colour_name("orange"), colour_name("blue")
    options = setup.cards, setup.backs, setup.agendas
    wish = NewMatch(Mode.HOTSEAT, orange, *options, rival=blue, steps=play.steps)
    return (await create(runtime, wish, client, browser, key))[0]
