"""A match's chat, which the two players and the admin see."""

from typing import Final

from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.guards import require_seat
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.model.typed import clean
from hemloch.runtime import limits
from hemloch.runtime.context import Runtime

CHAT_LINES_IN_A_MATCH: Final = 2000


async def say(
    runtime: Runtime, match_id: str, caller: Caller, text: str, said: int | None = None
) -> Match:
    """`said` is how many lines the speaker had seen, so that a line sent again is said once."""
    line = clean(text, "message")
    you = require_seat(await runtime.matches.fetch(match_id), caller)
    runtime.limits.spend(limits.CHAT, f"{match_id} {you}")

    def decide(change: Change) -> None:
        since = [it for it in change.before.chat if said is not None and it.number > said]
        if any(it.seat == you and it.text == line for it in since):
            return
        if change.before.lines_said >= CHAT_LINES_IN_A_MATCH:
            raise Refusal("chat-full", most=CHAT_LINES_IN_A_MATCH)
        change.say(require_seat(change.before, caller), line)

    return await runtime.matches.change(match_id, decide)
