"""All that is known of one match, from one point of view."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from app.engine import SEATS
from app.services import views
from app.services.admin import arithmetic
from app.services.admin.arithmetic import Seizure, Sum
from app.services.admin.audit import note_secrets_seen
from app.services.admin.history import Logged, history
from app.services.admin.position import Position, position
from app.services.admin.standing import Standing, standing
from app.services.admin.sweep import verify
from app.services.admin.verification import Fault
from app.services.core import Core
from app.services.match import ADMIN, HEMLOCH, OPEN, Match
from app.services.refusal import Refusal
from app.services.table import Viewer
from app.storage import audit, moderation, refusals
from app.storage.audit import AuditLine
from app.storage.refusals import RefusedMove
from app.storage.rows import ChatLine

EYES: Final = {"spectator": (), "orange": ("orange",), "blue": ("blue",), "everything": SEATS}
_AUDIT_LINES: Final = 10


class Inspection(Struct, frozen=True):
    """`position` is None for a companion, or if even the start of the log is damaged."""

    match: Match
    eyes: str
    viewer: Viewer
    fault: Fault | None
    standing: Standing
    log: list[Logged]
    refused: list[RefusedMove]
    chat: list[ChatLine]
    audit: list[AuditLine]
    position: Position | None = None
    seizures: Sequence[Seizure] = ()
    score: dict[str, tuple[Sum, Sum]] = {}
    refusals_kept: int = refusals.KEPT

    @property
    def logged(self) -> Logged | None:
        """The entry that holds the position's step."""
        at = self.position.at if self.position else 0
        return next((logged for logged in self.log if at in logged.numbers), None)


async def inspect(
    core: Core, match_id: str, address: str, eyes: str = "", at: int | None = None
) -> Inspection:
    """Replay the match from storage. With no `at`, or one past the end, it is the latest position.

    With no `eyes`, a running match is seen as a spectator sees it, and any other is shown whole.
    """
    if eyes and eyes not in EYES:
        raise Refusal(422, "bad-option", f'"as" must be one of {", ".join(EYES)}.')
    match, fault = await verify(core, match_id)
    has_secrets = match.status in OPEN and match.row.game == HEMLOCH
    eyes = eyes or ("spectator" if has_secrets else "everything")
    if EYES[eyes]:
        how = "with everything shown" if eyes == "everything" else f"as {eyes} sees it"
        await note_secrets_seen(core, match, address, f"the match, {how}")

    def read(connection: Connection) -> tuple[list[RefusedMove], list[ChatLine], list[AuditLine]]:
        return (
            refusals.of_match(connection, match.id),
            moderation.chat_of(connection, match.id),
            audit.newest(connection, _AUDIT_LINES, match.id),
        )

    refused, chat, audited = await core.db.read(read)
    viewer = Viewer.of(match.names, eyes if eyes in SEATS else None, EYES[eyes], shared=True)
    found = Inspection(
        match=match,
        eyes=eyes,
        viewer=viewer,
        fault=fault,
        standing=standing(match, fault, refused, core.presence),
        log=history(match, viewer, fault.damage if fault else None),
        refused=[it if it.seat in viewer.sees else discreet(it) for it in refused],
        chat=chat,
        audit=audited,
    )
    if not (play := match.play):
        return found
    last = len(play.steps)
    return replace(
        found,
        position=position(play, last if at is None else max(0, min(at, last)), viewer),
        seizures=arithmetic.seizures(play, viewer),
        score=arithmetic.score(play.state, viewer) if play.steps else {},
    )


def discreet(refused: RefusedMove) -> RefusedMove:
    """A refusal for someone who may not see that seat's Cohort."""
    if not any(word in f"{refused.steps} {refused.reason}" for word in ("deploy", "Cohort")):
        return refused
    return replace(refused, steps="", reason=f"Hidden, as it may show {refused.seat}’s Cohort.")


async def record(core: Core, match_id: str, address: str) -> dict[str, Any]:
    match = await core.reload(match_id)
    if match.row.game != HEMLOCH or match.damage:
        why = "This match’s log is damaged" if match.damage else "This is a companion"
        raise Refusal(409, "no-record", f"{why}, so it has no record. Export its log instead.")
    await note_secrets_seen(core, match, address, "the record, exported")
    return views.record(match, ADMIN)


async def stored_log(core: Core, match_id: str, address: str) -> dict[str, Any]:
    """The row and the log as they are stored, which even a damaged match has."""
    match = await core.reload(match_id)
    await note_secrets_seen(core, match, address, "the stored log, exported")
    return {"match": asdict(match.row), "entries": [asdict(entry) for entry in match.entries]}
