"""The matches in which one token, browser or player holds a seat."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, and_, bindparam, case, func, select

from hemloch.engine import DRAW, SEATS
from hemloch.model.credentials import BOTH, Caller, Credential, CredentialKind, HeldSeat
from hemloch.model.ending import OPEN, Status
from hemloch.model.log import Close, CloseCause, Entry
from hemloch.model.match import Mode, Summary
from hemloch.model.offers import OfferKind
from hemloch.model.player import Rivalry
from hemloch.model.player_events import OwnSeat
from hemloch.storage.matches import IDS_IN_A_QUERY, credential_of, summary_of
from hemloch.storage.schema import PLAYER_COLUMNS, credentials, deadlines, entries, leagues, matches


class SeatedSummary(NamedTuple):
    """Lists are sorted by `place`, the highest first. `cause` is why a match was closed, and
    `league` the name of its league.
    """

    match: Summary
    seat: HeldSeat
    place: int
    cause: CloseCause | None
    league: str | None


def _band(number: int) -> ColumnElement[int]:
    return sa.literal(number * 10**14, sa.BigInteger)


SHARER_KINDS: Final = (CredentialKind.BROWSER, CredentialKind.TOKEN, CredentialKind.LINK)
_UNDER_WAY: Final = 4
"""The `seq` of a match that has had two moves."""
_OWN: Final = credentials.alias("own")
# Concatenating keeps the planner off the status index, which grows with every match.
_STATUS: Final = matches.c.status + ""
_TO_MOVE: Final = and_(
    matches.c.to_act.is_not(None), credentials.c.seat.in_([matches.c.to_act, BOTH])
)
_AWAITED: Final = _TO_MOVE | and_(
    credentials.c.kind == CredentialKind.CHALLENGE, _STATUS == Status.WAITING
)
_LEAGUE_NAME: Final = (
    select(leagues.c.name).where(leagues.c.id == matches.c.league).label("league_name")
)
_SORT_KEY: Final = case(
    (_AWAITED & deadlines.c.due.is_not(None), _band(8) - deadlines.c.due),
    (_AWAITED, _band(4) + matches.c.updated_at),
    (_STATUS.in_(OPEN), _band(2) + matches.c.updated_at),
    else_=matches.c.updated_at,
)

_PLAYER: Final = bindparam("player", type_=sa.Text)
_SINCE: Final = bindparam("since", type_=sa.BigInteger)
_REMATCH_OFFERED: Final = matches.c.offer.in_([f"{OfferKind.REMATCH} {seat}" for seat in SEATS])
_IS_CURRENT: Final = _STATUS.in_(OPEN) | _REMATCH_OFFERED | (matches.c.updated_at >= _SINCE)
_PENDING: Final = (
    matches.c.status.in_(OPEN),
    (matches.c.status == Status.FINISHED) & _REMATCH_OFFERED,
)
# A challenge or a match on one screen has no player's column, but its credential is new.
_MAYBE_NEW: Final = sa.union_all(
    select(credentials.c.match_id).where(
        credentials.c.digest == _PLAYER, credentials.c.at >= _SINCE
    ),
    *(
        select(matches.c.id).where(column == _PLAYER, pending)
        for column in PLAYER_COLUMNS.values()
        for pending in _PENDING
    ),
)
_AMONG: Final = (
    select(matches, credentials.c.seat, _SORT_KEY.label("place"))
    .select_from(credentials.join(matches).outerjoin(deadlines))
    .where(credentials.c.match_id.in_(bindparam("ids", expanding=True)))
    # Concatenating keeps the planner off the index of all the player's seats.
    .where(credentials.c.digest + "" == _PLAYER, _IS_CURRENT)
)


def _of(owner: Caller, *columns: Any) -> sa.Select[*tuple[Any, ...]]:
    kinds = [owner.kind]
    if owner.kind == CredentialKind.PLAYER:
        kinds.append(CredentialKind.CHALLENGE)
    held = credentials.c.digest == owner.digest, credentials.c.kind.in_(kinds)
    return select(*columns).select_from(credentials.join(matches).outerjoin(deadlines)).where(*held)


def listed(
    connection: Connection, owner: Caller, before: tuple[int, str] | None, most: int
) -> list[SeatedSummary]:
    """Matches that await the owner, the most urgent first; then other open ones; then the rest."""
    query = _of(owner, matches, credentials.c.seat, _SORT_KEY.label("place"), _LEAGUE_NAME)
    if before:
        query = query.where(sa.tuple_(_SORT_KEY, matches.c.id) < before)
    query = query.order_by(_SORT_KEY.desc(), matches.c.id.desc()).limit(most)
    rows = connection.execute(query).all()
    causes = _causes(connection, [row.id for row in rows if row.status == Status.CLOSED])
    return [
        SeatedSummary(summary_of(row), row.seat, row.place, causes.get(row.id), row.league_name)
        for row in rows
    ]


def current(connection: Connection, owner: Caller, since: int) -> list[OwnSeat]:
    """Every match that is open, has a rematch on offer or has ended lately, the most urgent first.
    This reads all of the owner's matches.
    """
    query = _of(owner, matches, credentials.c.seat).where(_IS_CURRENT)
    rows = connection.execute(query.order_by(_SORT_KEY.desc()), {"since": since})
    return [OwnSeat(summary_of(row), row.seat) for row in rows]


def current_again(
    connection: Connection, player_id: str, since: int, known: Iterable[str]
) -> list[OwnSeat]:
    """As `current`, for a player who was told of the `known` matches after `since`. This reads
    none of their old matches.
    """
    ids = sorted({*known, *connection.scalars(_MAYBE_NEW, {"player": player_id, "since": since})})
    rows: list[sa.Row[*tuple[Any, ...]]] = []
    for start in range(0, len(ids), IDS_IN_A_QUERY):
        some = ids[start : start + IDS_IN_A_QUERY]
        rows += connection.execute(_AMONG, {"player": player_id, "since": since, "ids": some})
    rows.sort(key=lambda row: -row.place)
    return [OwnSeat(summary_of(row), row.seat) for row in rows]


def _causes(connection: Connection, closed: Sequence[str]) -> dict[str, CloseCause]:
    last = select(entries).join(matches).where(matches.c.id.in_(closed))
    rows = connection.execute(last.where(entries.c.seq == matches.c.seq)) if closed else ()
    return {row.match_id: Close.of(Entry(*row)).cause for row in rows}


def other_open_matches(
    connection: Connection, owner: Caller, match_id: str
) -> list[tuple[str, bool]]:
    """The other open matches with a rival, in the list's order, and whether each awaits them."""
    others = matches.c.id != match_id, matches.c.mode + "" == Mode.REMOTE, _STATUS.in_(OPEN)
    query = _of(owner, matches.c.id, _AWAITED).where(*others).order_by(_SORT_KEY.desc())
    return [(id_, bool(awaited)) for id_, awaited in connection.execute(query)]


def has_played(connection: Connection, owner: Caller, besides: str) -> bool:
    """Whether any other of the owner's matches got beyond its first moves."""
    others = matches.c.id != besides, matches.c.seq >= _UNDER_WAY
    return connection.scalar(_of(owner, matches.c.id).where(*others).limit(1)) is not None


def ids(connection: Connection, owner: Caller) -> Sequence[str]:
    return connection.scalars(_of(owner, matches.c.id).order_by(matches.c.created_at)).all()


def pending_ids(connection: Connection, owner: Caller) -> Sequence[str]:
    """The matches with a person that are open, or have a rematch on offer."""
    pending = _STATUS.in_(OPEN) | matches.c.offer.startswith(OfferKind.REMATCH)
    query = _of(owner, matches.c.id).where(matches.c.mode + "" == Mode.REMOTE, pending)
    return connection.scalars(query).all()


def playing_ids(connection: Connection, owner: Caller) -> Sequence[str]:
    """The matches that are being played, the most urgent first."""
    query = _of(owner, matches.c.id).where(_STATUS == Status.PLAYING)
    return connection.scalars(query.order_by(_SORT_KEY.desc())).all()


def played_as_guest(connection: Connection, owner: Caller) -> Sequence[str]:
    """The matches that the player has from when they were a guest."""
    as_orange = credentials.c.seat == "orange"
    own = case((as_orange, matches.c.orange_player), else_=matches.c.blue_player)
    seated = credentials.c.kind == CredentialKind.PLAYER, credentials.c.seat != BOTH
    return connection.scalars(_of(owner, matches.c.id).where(*seated, own.is_(None))).all()


def sharers(connection: Connection, player_id: str) -> list[Credential]:
    """The other ways into a player's seats, the latest first: browsers that came by a seat link,
    the seats' own tokens, and unused seat links."""
    own, other = _OWN.c, credentials.c
    same_seat = and_(own.match_id == other.match_id, own.seat == other.seat)
    query = select(credentials).join(_OWN, same_seat).order_by(other.at.desc())
    theirs = own.digest == player_id, own.kind == CredentialKind.PLAYER
    rows = connection.execute(query.where(*theirs, other.kind.in_(SHARER_KINDS)))
    return [credential_of(row) for row in rows]


def rivalries(connection: Connection, owner: Caller, most: int) -> list[Rivalry]:
    """The rivals played most come first. Guests of one name count as one."""
    column, as_orange = matches.c, credentials.c.seat == "orange"
    finished = _of(
        owner,
        case((as_orange, column.blue), else_=column.orange).label("rival"),
        case((as_orange, column.blue_player), else_=column.orange_player).label("player"),
        column.result.contains('"winner":"' + credentials.c.seat).label("won"),
        column.result.contains(f'"winner":"{DRAW}').label("drawn"),
    ).where(_STATUS == Status.FINISHED, credentials.c.seat != BOTH)
    each = finished.subquery().c
    counts = func.count().filter(each.won), func.count().filter(each.drawn), func.count()
    query = select(each.rival, each.player, *counts).group_by(each.rival, each.player)
    rows = connection.execute(query.order_by(func.count().desc(), each.rival).limit(most))
    return [
        Rivalry(rival, bool(player), won, drawn, played - won - drawn)
        for rival, player, won, drawn, played in rows
    ]
