"""Writing down what the admin does and sees."""

from functools import partial
from typing import Final

from app.services import keys
from app.services.admin.paging import PAGE_SIZE, Page, key_from, page_of
from app.services.core import Core
from app.services.match import HEMLOCH, OPEN, Match
from app.storage import audit
from app.storage.audit import AuditLine

TERMINAL: Final = "terminal"
# Stepping through a match is one look, not a line for each position.
_ONE_LOOK_MS: Final = 10 * 60 * 1000


def line(action: str, match_id: str | None, detail: str, address: str) -> AuditLine:
    return AuditLine(keys.new_id(), action, match_id, detail, address, keys.now())


async def note_secrets_seen(core: Core, match: Match, address: str, how: str) -> None:
    """Await this before showing the secrets, so that none is shown unrecorded.

    `how` is a phrase such as "the record, through the API". A match that is over has no secrets.
    """
    if match.status not in OPEN or match.row.game != HEMLOCH:
        return
    seen = line("secrets", match.id, how, address)
    if not await core.db.read(partial(audit.has_alike, line=seen, since=seen.at - _ONE_LOOK_MS)):
        await core.db.write(partial(audit.add, line=seen))


async def lines(core: Core, match_id: str = "", before: str = "") -> Page[AuditLine]:
    query = partial(audit.newest, most=PAGE_SIZE + 1, match_id=match_id, before=key_from(before))
    return page_of(await core.db.read(query), PAGE_SIZE, lambda each: (each.at, each.id))
