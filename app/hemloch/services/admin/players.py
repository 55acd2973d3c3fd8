"""Finding a player, and issuing a recovery link."""

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.formats.bot_mark import unmarked
from hemloch.model.credentials import derive_secret, digest, link_safe
from hemloch.model.moderation import Sanction
from hemloch.model.names import DELETED_NAME, are_same, without_typed_mark
from hemloch.model.player import Device, DeviceLink, LinkPurpose, Player
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import NAME_LENGTH
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.admin.audit import audit_line
from hemloch.services.paging import PAGE_SIZE, Page, page_of, parse_cursor
from hemloch.services.players import accounts
from hemloch.storage import audit, devices, players, ratings, reports
from hemloch.text import search_form, tidy


async def find(runtime: Runtime, text: str, before: str = "") -> Page[Player]:
    """The named players with that in their names, newest first."""
    part = search_form(without_typed_mark(tidy(text[:500])))
    found = await runtime.db.read(players.newest, part, parse_cursor(before), most=PAGE_SIZE + 1)
    return page_of(found, PAGE_SIZE, lambda it: (it.at, it.id))


async def load_with_devices(runtime: Runtime, player_id: str) -> tuple[Player, list[Device]]:
    def read(connection: Connection) -> tuple[Player, list[Device]]:
        player = players.with_id(connection, tidy(player_id))
        if not player or not player.name:
            raise Refusal("no-such-player/id")
        return player, devices.of_player(connection, player.id)

    return await runtime.db.read(read)


async def sanction_target(runtime: Runtime, player_id: str, sanction: Sanction) -> Player:
    """The named player with this id. For voiding matches, it may also be a deleted player."""

    def read(connection: Connection) -> Player:
        if (player := players.with_id(connection, id_ := tidy(player_id))) and player.name:
            return player
        if sanction == Sanction.VOID and not player:
            names = [it.name for it in reports.all_evidence(connection) if it.player_id == id_]
            if names or ratings.has_results(connection, id_):
                return Player(id_, names[0] if names else DELETED_NAME, "", 0)
        raise Refusal("no-such-player/id")

    return await runtime.db.read(read)


async def sanction_target_by_name(runtime: Runtime, name: str, sanction: Sanction) -> Player:
    """The player with this name; or, for voiding matches, a deleted one in an open report."""
    if sanction == Sanction.VOID and not await accounts.find(runtime, name):
        typed = without_typed_mark(tidy(name[: 4 * NAME_LENGTH]))
        for evidence in await runtime.db.read(reports.all_evidence):
            if evidence.player_id and are_same(unmarked(evidence.name), typed):
                return Player(evidence.player_id, evidence.name, "", 0)
    return await accounts.require_by_name(runtime, name)


def _secret(runtime: Runtime, player: Player, key: str) -> str:
    purpose = f"recovery {player.id} {digest(key)}"
    return link_safe(derive_secret(runtime.settings.admin_token, purpose))


async def issue_link(runtime: Runtime, player: Player, address: str, key: str) -> None:
    """Issue a recovery link in place of any earlier one. The same `key` gives the same link."""
    hashed = digest(_secret(runtime, player, key))
    issued = DeviceLink(player.id, LinkPurpose.RECOVERY, hashed, None, now())
    audited = replace(audit_line("recovery-link", None, player.name or "", address), id=hashed[:24])

    def work(connection: Connection) -> None:
        if not audit.has(connection, audited.id):
            devices.save_link(connection, issued)
            audit.add(connection, audited)

    await runtime.db.write(work)


async def issued_link(runtime: Runtime, player: Player, key: str) -> str:
    """The secret that `issue_link` made for this key, while it is valid."""
    secret = _secret(runtime, player, key)
    found = await runtime.db.read(devices.find_link, [digest(secret)], LinkPurpose.RECOVERY)
    if not found or not found.is_valid(now()):
        raise Refusal("wrong-link/form")
    return secret
