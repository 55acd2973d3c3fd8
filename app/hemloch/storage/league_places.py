"""Moving a guest's place in one league to another player."""

from sqlalchemy import Connection

from hemloch.engine import Seat
from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.leagues.league import League, Member
from hemloch.storage import leagues
from hemloch.storage.bulk_edit import edit_matches
from hemloch.storage.deletions import DeletionKind, record_deletion


def move(connection: Connection, league: League, guest: Member, to: Caller) -> list[Change]:
    """With their results and their seat in its running match, and nothing else of theirs."""
    old, new = guest.player_id, to.owner.digest
    leagues.lock_and_update(connection, league.id)
    leagues.replace_member(connection, league.id, old, new, given_back=guest.given_back + 1)
    record_deletion(connection, DeletionKind.PLACE, (league.id, old, guest.given_back), heir=new)
    running = {it.match_id: it for it in league.undecided if it.match_id and it.seat_of(old)}

    def reseat(change: Change) -> None:
        is_orange = running[change.before.id].orange == old
        seat: Seat = "orange" if is_orange else "blue"
        if change.before.player_at(seat) != new:
            change.revoke(lambda held: held.seat == seat)
            change.grant_seat(to, seat)

    return edit_matches(connection, list(running), reseat)
