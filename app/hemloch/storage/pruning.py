"""What `prune` may delete: unfinished matches, and unused leagues, sets and guests.

None of it is recorded among the deletions, so a restore brings it back.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy import Connection, Table, and_, delete, or_, select

from hemloch.model.editor.sets import UNEDITED_REV
from hemloch.model.ending import OPEN, Status
from hemloch.model.leagues.league import NOBODY, DecidedBy
from hemloch.model.log import Kind
from hemloch.model.match import Mode
from hemloch.storage import schema
from hemloch.storage.matches import after_removing
from hemloch.storage.schema import (
    credentials,
    devices,
    leagues,
    matches,
    my_sets,
    players,
    set_versions,
)
from hemloch.storage.schema import league_members as members
from hemloch.storage.schema import league_pairings as pairings

Condition = sa.ColumnElement[bool]


class Prunable(StrEnum):
    """In the order of their removal."""

    MATCHES = auto()
    LEAGUES = auto()
    SETS = auto()
    GUESTS = auto()


def _has(table: Table, *where: Condition) -> Condition:
    return sa.exists().select_from(table).where(*where).correlate_except(table)


def _of_the_match(table: Table, *where: Condition) -> Condition:
    return _has(table, table.c.match_id == matches.c.id, *where)


_REPORTED: Final = _of_the_match(schema.reports, schema.reports.c.open == sa.true())


def _idle_match(before: int) -> Condition:
    """A match with a clock is left to time out, since that result may count. So is one that has no
    deadline only because it is stopped or the computer is to move. A vacation is not idleness.
    """
    column = matches.c
    cancelled = and_(column.status == Status.CLOSED, column.blue == "", column.mode == Mode.REMOTE)
    vacations = schema.vacations
    theirs = or_(*(vacations.c.player_id == it for it in schema.PLAYER_COLUMNS.values()))
    return and_(
        or_(column.status.in_(OPEN), cancelled),
        column.updated_at < before,
        ~_of_the_match(schema.deadlines),
        ~and_(column.clock.is_not(None), column.status == Status.PLAYING),
        ~_has(vacations, theirs, vacations.c.until >= before),
        ~_of_the_match(pairings, pairings.c.winner.is_(None)),
        ~_REPORTED,
    )


def _idle_league(before: int) -> Condition:
    """Nobody else has joined it; or it is over, and all that it has is byes and no-shows."""
    joined = members.c.league_id == leagues.c.id, members.c.player_id != leagues.c.organiser
    worth_keeping = or_(
        matches.c.updated_at >= before,
        matches.c.status.in_(OPEN),
        _of_the_match(schema.entries, schema.entries.c.kind == Kind.MOVE),
        _of_the_match(schema.scores),
        _of_the_match(schema.chat),
        _REPORTED,
    )
    # A result needs no move, since a player may resign at once, and it outlives a deleted match.
    has_result = pairings.c.decided.in_([DecidedBy.AWARDED, DecidedBy.PLAYED])
    used = or_(
        and_(has_result, pairings.c.winner != NOBODY),
        _has(matches, matches.c.id == pairings.c.match_id, worth_keeping),
    )
    return and_(
        leagues.c.at < before,
        or_(
            and_(leagues.c.status == Status.WAITING, ~_has(members, *joined)),
            leagues.c.status.not_in(OPEN),
        ),
        ~_has(pairings, pairings.c.league_id == leagues.c.id, used),
    )


def _is_active(owner: sa.ColumnElement[Any], before: int) -> Condition:
    """The owner has been seen lately, or has a match that will not be pruned."""
    stays = _has(matches, matches.c.id == credentials.c.match_id, ~_idle_match(before))
    return or_(
        _has(devices, devices.c.player_id == owner, devices.c.seen_at >= before),
        _has(credentials, credentials.c.digest == owner, stays),
    )


def _idle_set(before: int) -> Condition:
    """A guest's copy of the site's cards, never edited or balanced, and not played by them."""
    return and_(
        my_sets.c.at < before,
        my_sets.c.rev == UNEDITED_REV,
        ~_has(schema.trials, schema.trials.c.set_id == my_sets.c.id),
        ~_has(set_versions, set_versions.c.set_id == my_sets.c.id, set_versions.c.tested),
        ~_has(players, players.c.id == my_sets.c.holder, players.c.name.is_not(None)),
        ~_is_active(my_sets.c.holder, before),
    )


def _idle_guest(before: int) -> Condition:
    """A guest with no sets, links, leagues, rated results or sanctions."""
    own = players.c.id
    return and_(
        players.c.name.is_(None),
        players.c.at < before,
        players.c.silenced == sa.false(),
        players.c.suspended == sa.false(),
        ~_is_active(own, before),
        ~_has(my_sets, my_sets.c.holder == own, ~_idle_set(before)),
        ~_has(schema.passes, schema.passes.c.player_id == own, schema.passes.c.at >= before),
        ~_has(members, members.c.player_id == own),
        ~_has(leagues, leagues.c.organiser == own),
        ~_has(schema.scores, schema.scores.c.player_id == own),
    )


_KINDS: Final[dict[Prunable, tuple[Table, Callable[[int], Condition]]]] = {
    Prunable.MATCHES: (matches, _idle_match),
    Prunable.LEAGUES: (leagues, _idle_league),
    Prunable.SETS: (my_sets, _idle_set),
    Prunable.GUESTS: (players, _idle_guest),
}


def idle_since(connection: Connection, kind: Prunable, before: int) -> list[str]:
    table, idle = _KINDS[kind]
    return list(connection.scalars(select(table.c.id).where(idle(before))))


def remove(
    connection: Connection, kind: Prunable, ids: Sequence[str], before: int
) -> tuple[list[str], list[str]]:
    """Delete those still idle, as somebody may have come back. Returns ids and notices to send."""
    table, idle = _KINDS[kind]
    asked = select(table.c.id).where(table.c.id.in_(ids))
    # Lock first: a Postgres statement that waits for a row still uses its earlier snapshot.
    connection.execute(asked.order_by(table.c.id).with_for_update())
    gone = list(connection.scalars(asked.where(idle(before))))
    match_ids = gone if kind == Prunable.MATCHES else []
    if kind == Prunable.LEAGUES:
        theirs = pairings.c.league_id.in_(gone), pairings.c.match_id.is_not(None)
        match_ids = list(connection.scalars(select(pairings.c.match_id).where(*theirs)))
        connection.execute(delete(matches).where(matches.c.id.in_(match_ids)))
    elif kind == Prunable.GUESTS:
        signed_in = select(devices.c.digest).where(devices.c.player_id.in_(gone))
        subscriptions = schema.subscriptions
        connection.execute(delete(subscriptions).where(subscriptions.c.device.in_(signed_in)))
    connection.execute(delete(table).where(table.c.id.in_(gone)))
    notices = [f"league {id_}" for id_ in gone if kind == Prunable.LEAGUES]
    return gone, notices + after_removing(connection, match_ids)
