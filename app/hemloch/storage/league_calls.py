"""The open leagues that a player is in. Every page asks, so it is one query."""

from typing import Final, NamedTuple

from sqlalchemy import Connection, and_, bindparam, or_, select

from hemloch.model.ending import OPEN
from hemloch.model.leagues.league import Withdrawal
from hemloch.storage.schema import league_members as members
from hemloch.storage.schema import league_pairings as pairings
from hemloch.storage.schema import leagues

_MOST: Final = 10
_OWN_MATCH: Final = and_(
    pairings.c.league_id == leagues.c.id,
    pairings.c.round == leagues.c.round,
    pairings.c.winner.is_(None),
    or_(pairings.c.orange == members.c.player_id, pairings.c.blue == members.c.player_id),
)
_PLACES: Final = (
    select(leagues.c.id, pairings.c.match_id, members.c.withdrawn.is_not(None))
    .select_from(members.join(leagues).outerjoin(pairings, _OWN_MATCH))
    .where(members.c.player_id == bindparam("player_id"), leagues.c.status.in_(OPEN))
    .where(or_(members.c.withdrawn.is_(None), members.c.withdrawn == Withdrawal.ABSENT))
    .order_by(pairings.c.match_id.is_(None), leagues.c.at.desc())
    .limit(_MOST)
)


class Membership(NamedTuple):
    league_id: str
    match_id: str | None
    absent: bool


def memberships(connection: Connection, player_id: str) -> list[Membership]:
    """Those with a match to play come first, and then the newest."""
    return [Membership(*row) for row in connection.execute(_PLACES, {"player_id": player_id})]
