"""Writing down what the admin does and sees."""

from functools import partial
from typing import Final

from hemloch.model.admin import AuditLine
from hemloch.model.match import Match
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_id
from hemloch.services.paging import PAGE_SIZE, Page, key_from, page_of
from hemloch.storage import audit
from hemloch.wording.admin import audit_detail

TERMINAL: Final = "terminal"
# Stepping through a match is one look, not a line for each position.
_ONE_LOOK_MS: Final = 10 * 60 * 1000


def line(action: str, match_id: str | None, detail: str, address: str) -> AuditLine:
    return AuditLine(new_id(), action, match_id, detail, address, now())


async def note_secrets_seen(runtime: Runtime, match: Match, address: str, how: str) -> None:
    """Await this before showing the secrets, so that none is shown unrecorded."""
    if not match.has_secrets:
        return
    seen = line("secrets", match.id, audit_detail(how), address)
    if not await runtime.db.read(partial(audit.has_alike, line=seen, since=seen.at - _ONE_LOOK_MS)):
        await runtime.db.write(partial(audit.add, line=seen))


async def lines(runtime: Runtime, match_id: str = "", before: str = "") -> Page[AuditLine]:
    query = partial(audit.newest, most=PAGE_SIZE + 1, match_id=match_id, before=key_from(before))
    return page_of(await runtime.db.read(query), PAGE_SIZE, lambda each: (each.at, each.id))
