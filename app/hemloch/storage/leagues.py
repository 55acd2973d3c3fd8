"""Leagues. Whatever changes one first takes its row, so that changes come one at a time."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

import msgspec
from msgspec.structs import asdict
from sqlalchemy import (
    ColumnElement,
    Connection,
    delete,
    func,
    insert,
    select,
    true,
    tuple_,
    union,
    update,
)

from hemloch.model.ending import OPEN
from hemloch.model.league.league import NOBODY, Decided, League, Listing, Member, Options, Pairing
from hemloch.model.log import ORGANISER
from hemloch.model.match import Match
from hemloch.model.names import FORMER_PLAYER
from hemloch.model.rating import is_no_show
from hemloch.storage.connection import upsert
from hemloch.storage.schema import league_members as members
from hemloch.storage.schema import league_pairings as pairings
from hemloch.storage.schema import leagues, players

_LISTED: Final = [leagues.c[it] for it in Listing.__struct_fields__]
_NAME: Final = func.coalesce(players.c.name, FORMER_PLAYER).label("player_name")


def load(connection: Connection, league_id: str) -> League | None:
    own = select(leagues, _NAME).outerjoin(players, players.c.id == leagues.c.organiser)
    if not (row := connection.execute(own.where(leagues.c.id == league_id)).first()):
        return None
    joined = (
        select(members.c.player_id, _NAME, members.c.withdrawn)
        .outerjoin(players, players.c.id == members.c.player_id)
        .where(members.c.league_id == league_id)
        .order_by(members.c.seed)
    )
    paired = (
        select(*(pairings.c[it] for it in Pairing.__struct_fields__))
        .where(pairings.c.league_id == league_id)
        .order_by(pairings.c.round, pairings.c.number)
    )
    fields = row._asdict()
    fields["organiser"] = Member(row.organiser, fields.pop("player_name"))
    fields["options"] = msgspec.json.decode(row.options, type=Options)
    return League(
        **fields,
        members=tuple(Member(*it) for it in connection.execute(joined)),
        pairings=tuple(Pairing(*it) for it in connection.execute(paired)),
    )


def add(connection: Connection, league: League) -> None:
    row = {column.name: getattr(league, column.name) for column in leagues.columns}
    options = msgspec.json.encode(league.options).decode()
    connection.execute(
        insert(leagues), row | {"organiser": league.organiser.player_id, "options": options}
    )


def take(connection: Connection, league_id: str, was: int | None = None, **values: Any) -> bool:
    """Set the values, and hold the row. False if its `rev` is no longer what it `was`."""
    which = [leagues.c.id == league_id, *([] if was is None else [leagues.c.rev == was])]
    taking = update(leagues).where(*which).values(rev=leagues.c.rev + 1, **values)
    return bool(connection.execute(taking).rowcount)


def due(connection: Connection, most: int) -> Sequence[str]:
    return connection.scalars(select(leagues.c.id).where(leagues.c.due == true()).limit(most)).all()


def of_player(
    connection: Connection, player_id: str, before: tuple[int, str] | None, most: int | None
) -> list[Listing]:
    """Those that the player runs or has joined, newest first."""
    run = select(leagues.c.id).where(leagues.c.organiser == player_id)
    joined = select(members.c.league_id).where(members.c.player_id == player_id)
    query = select(*_LISTED).where(leagues.c.id.in_(union(run, joined)))
    if before:
        query = query.where(tuple_(leagues.c.at, leagues.c.id) < before)
    rows = connection.execute(query.order_by(leagues.c.at.desc(), leagues.c.id.desc()).limit(most))
    return [Listing(*row) for row in rows]


def next_for(connection: Connection, league_id: str, player_id: str) -> tuple[bool, str | None]:
    """Whether the league has more for that player, and the match that they are to play now."""
    row = connection.execute(select(*_LISTED).where(leagues.c.id == league_id)).first()
    if not row or row.status not in OPEN:
        return False, None
    member = members.c.league_id == league_id, members.c.player_id == player_id
    active = connection.scalar(select(members.c.withdrawn.is_(None)).where(*member))
    now = (
        pairings.c.league_id == league_id,
        pairings.c.round == row.round,
        pairings.c.winner.is_(None),
    )
    theirs = (pairings.c.orange == player_id) | (pairings.c.blue == player_id)
    return bool(active and row.round < row.rounds), connection.scalar(
        select(pairings.c.match_id).where(*now, theirs)
    )


def open_run_by(connection: Connection, player_id: str) -> int:
    run = select(func.count()).where(leagues.c.organiser == player_id, leagues.c.status.in_(OPEN))
    return connection.execute(run).scalar_one()


def set_members(connection: Connection, league_id: str, player_ids: Sequence[str]) -> None:
    """All of them, in their order. Only before the start."""
    gone = members.c.league_id == league_id, members.c.player_id.not_in(player_ids)
    connection.execute(delete(members).where(*gone))
    if rows := [
        {"league_id": league_id, "player_id": it, "seed": n} for n, it in enumerate(player_ids)
    ]:
        new = upsert(connection, members)
        seeded = {"seed": new.excluded.seed}
        connection.execute(
            new.on_conflict_do_update(index_elements=members.primary_key, set_=seeded), rows
        )


def withdraw(connection: Connection, league_id: str, player_id: str, by: str) -> None:
    member = members.c.league_id == league_id, members.c.player_id == player_id
    connection.execute(update(members).where(*member).values(withdrawn=by))


def add_round(connection: Connection, league_id: str, new: Sequence[Pairing]) -> None:
    if rows := [asdict(it) | {"league_id": league_id, "number": n} for n, it in enumerate(new)]:
        connection.execute(insert(pairings), rows)


def decide(connection: Connection, league_id: str, pairing: Pairing, winner: str, how: str) -> None:
    """Whatever was decided before."""
    take(connection, league_id, due=True)
    same = pairings.c.round == pairing.round, pairings.c.orange == pairing.orange
    deciding = update(pairings).where(pairings.c.league_id == league_id, *same)
    connection.execute(deciding.values(winner=winner, decided=how))


def note_ends(connection: Connection, ended: Iterable[Match]) -> None:
    """In the transaction that ends these matches."""
    for match in sorted(ended, key=lambda it: it.league or ""):
        by_word = match.entries[-1].actor == ORGANISER
        how = Decided.FORFEIT if by_word or is_no_show(match) else Decided.PLAYED
        take(connection, match.league or "", due=True)
        _settle(
            connection,
            pairings.c.match_id == match.id,
            match.result.winner if match.result else NOBODY,
            how,
        )


def unlink(connection: Connection, match_ids: Sequence[str]) -> list[str]:
    """These matches are deleted. A result stays, and without one nobody scores. Returns the
    leagues that they were in."""
    theirs = pairings.c.match_id.in_(match_ids)
    found = sorted(set(connection.scalars(select(pairings.c.league_id).where(theirs))))
    for league_id in found:
        take(connection, league_id, due=True)
    if found:
        _settle(connection, theirs, NOBODY, Decided.PLAYED)
        connection.execute(update(pairings).where(theirs).values(match_id=None))
    return found


def _settle(connection: Connection, which: ColumnElement[bool], winner: str, how: str) -> None:
    undecided = update(pairings).where(which, pairings.c.winner.is_(None))
    connection.execute(undecided.values(winner=winner, decided=how))
