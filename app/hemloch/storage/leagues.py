"""Leagues. Every change locks the league's row first, so that changes come one at a time."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec.structs import asdict
from sqlalchemy import Connection, delete, exists, func, insert, select, update

from hemloch.engine import Seat
from hemloch.model.ending import OPEN, Status
from hemloch.model.leagues.league import (
    NOBODY,
    DecidedBy,
    Format,
    League,
    Listing,
    Member,
    Options,
    Pairing,
    Withdrawal,
    no_shows,
)
from hemloch.model.log import ORGANISER, Kind
from hemloch.model.match import Match
from hemloch.model.names import DELETED_NAME, NameKeys, with_guest_suffix
from hemloch.storage.connection import save_rows
from hemloch.storage.deletions import DeletionKind, record_deletion
from hemloch.storage.schema import (
    chat,
    entries,
    leagues,
    matches,
    players,
    reports,
    scores,
    vacations,
)
from hemloch.storage.schema import league_members as members
from hemloch.storage.schema import league_pairings as pairings

_LISTED: Final = [leagues.c[it] for it in Listing.__struct_fields__]
_NAME: Final = func.coalesce(players.c.name, DELETED_NAME).label("player_name")
_NAMESAKES: Final = players.alias("namesakes")
_HAS_NAMESAKE: Final = exists().where(
    (_NAMESAKES.c.key == members.c.guest_key) | (_NAMESAKES.c.look == members.c.guest_look)
)
_VACATION: Final = (
    select(func.max(vacations.c.until))
    .where(vacations.c.player_id == members.c.player_id, vacations.c.until > sa.bindparam("now"))
    .label("vacation_until")
)
_MEMBERS: Final = (
    select(members, players.c.name, _HAS_NAMESAKE.label("has_namesake"), _VACATION)
    .outerjoin(players, players.c.id == members.c.player_id)
    .where(members.c.league_id == sa.bindparam("league_id"))
    .order_by(members.c.seed)
)


def _member_of(row: sa.Row[Any]) -> Member:
    """A guest is marked as one for as long as any player has their name, whoever had it first."""
    is_guest = bool(row.guest_name and not row.name)
    name = row.name or row.guest_name or DELETED_NAME
    shown = with_guest_suffix(name) if is_guest and row.has_namesake else name
    state = row.withdrawn, row.sits_out, is_guest, row.vacation_until, row.given_back or 0
    return Member(row.player_id, shown, *state)


def load(connection: Connection, league_id: str, known: League | None = None) -> League | None:
    """`known` spares reading the pairings if it is still current. Names change without `rev`."""
    own = select(leagues, _NAME).outerjoin(players, players.c.id == leagues.c.organiser)
    if not (row := connection.execute(own.where(leagues.c.id == league_id)).first()):
        return None
    paired = (
        select(*(pairings.c[it] for it in Pairing.__struct_fields__))
        .where(pairings.c.league_id == league_id)
        .order_by(pairings.c.round, pairings.c.number)
    )
    fields = row._asdict()
    fields["organiser"] = Member(row.organiser, fields.pop("player_name"))
    listed = connection.execute(_MEMBERS, {"league_id": row.id, "now": time.time_ns() // 10**6})
    fields["members"] = tuple(map(_member_of, listed))
    same = known if known and known.at == row.at else None
    fields["options"] = same.options if same else msgspec.json.decode(row.options, type=Options)
    if same and same.rev == row.rev:
        return League(**fields, pairings=same.pairings)
    return League(**fields, pairings=tuple(Pairing(*it) for it in connection.execute(paired)))


def add(connection: Connection, league: League) -> None:
    row = {column.name: getattr(league, column.name) for column in leagues.columns}
    options = msgspec.json.encode(league.options).decode()
    row |= {"organiser": league.organiser.player_id, "options": options}
    connection.execute(insert(leagues), row)


def lock_and_update(
    connection: Connection, league_id: str, was: int | None = None, **values: Any
) -> bool:
    """Set the values and raise `rev`. Returns False if `was` is given and is not the `rev`."""
    which = [leagues.c.id == league_id, *([] if was is None else [leagues.c.rev == was])]
    taking = update(leagues).where(*which).values(rev=leagues.c.rev + 1, **values)
    return bool(connection.execute(taking).rowcount)


def due(connection: Connection, at: int, most: int) -> Sequence[str]:
    free = func.coalesce(leagues.c.held_until, 0) <= at
    asked = (leagues.c.due == sa.true()) | (leagues.c.break_until <= at)
    query = select(leagues.c.id).where(asked, free)
    return connection.scalars(query.limit(most)).all()


def of_player(
    connection: Connection, player_id: str, before: tuple[int, str] | None, most: int | None
) -> list[Listing]:
    """Those that the player runs or has joined, newest first."""
    run = select(leagues.c.id).where(leagues.c.organiser == player_id)
    joined = select(members.c.league_id).where(members.c.player_id == player_id)
    query = select(*_LISTED).where(leagues.c.id.in_(sa.union(run, joined)))
    if before:
        query = query.where(sa.tuple_(leagues.c.at, leagues.c.id) < before)
    rows = connection.execute(query.order_by(leagues.c.at.desc(), leagues.c.id.desc()).limit(most))
    return [Listing(*row) for row in rows]


class ActiveLeague(NamedTuple):
    """A running league that pairs a player, with the match that they are to play now."""

    league_id: str
    match_id: str | None
    has_more_rounds: bool
    break_since: int | None
    break_until: int | None


def active_leagues(connection: Connection, player_id: str, most: int) -> list[ActiveLeague]:
    """The newest first."""
    now = sa.and_(
        pairings.c.league_id == leagues.c.id,
        pairings.c.round == leagues.c.round,
        pairings.c.winner.is_(None),
        (pairings.c.orange == player_id) | (pairings.c.blue == player_id),
    )
    # A drawn final is played again, so a knockout's last round may bring another match.
    may_replay = (leagues.c.format == Format.KNOCKOUT) | leagues.c.final.is_not(None)
    query = (
        select(leagues.c.id, pairings.c.match_id, (leagues.c.round < leagues.c.rounds) | may_replay)
        .add_columns(leagues.c.break_since, leagues.c.break_until)
        .select_from(members.join(leagues).outerjoin(pairings, now))
        .where(members.c.player_id == player_id, members.c.withdrawn.is_(None))
        .where(leagues.c.status == Status.PLAYING)
    )
    rows = connection.execute(query.order_by(leagues.c.at.desc()).limit(most))
    return [ActiveLeague(*row) for row in rows]


def count_open_run_by(connection: Connection, player_id: str) -> int:
    run = select(func.count()).where(leagues.c.organiser == player_id, leagues.c.status.in_(OPEN))
    return connection.execute(run).scalar_one()


def set_members(connection: Connection, league_id: str, player_ids: Sequence[str]) -> None:
    """All of them, in their order. After the start it may only add to them."""
    gone = members.c.league_id == league_id, members.c.player_id.not_in(player_ids)
    left = connection.scalars(delete(members).where(*gone).returning(members.c.player_id))
    record_deletion(connection, DeletionKind.MEMBER, *((league_id, it) for it in left))
    rows = [{"league_id": league_id, "player_id": it, "seed": n} for n, it in enumerate(player_ids)]
    save_rows(connection, members, rows)


def withdraw(connection: Connection, league_id: str, player_id: str, by: str | None) -> None:
    """`by` is a Withdrawal, or None to bring the member back."""
    _update_member(connection, league_id, player_id, withdrawn=by)


def sit_out(connection: Connection, league_id: str, player_id: str, round_: int | None) -> None:
    _update_member(connection, league_id, player_id, sits_out=round_)


def name_guest(connection: Connection, league_id: str, player_id: str, name: str) -> None:
    key, look = NameKeys.of(name)
    _update_member(
        connection, league_id, player_id, guest_name=name, guest_key=key, guest_look=look
    )


def _update_member(connection: Connection, league_id: str, id_: str, /, **values: Any) -> None:
    member = members.c.league_id == league_id, members.c.player_id == id_
    connection.execute(update(members).where(*member).values(values))


def replace_member(
    connection: Connection, league_id: str, old: str, new: str, **values: Any
) -> None:
    """The new player has the old one's place and results."""
    _update_member(connection, league_id, old, player_id=new, **values)
    for seat in (pairings.c.orange, pairings.c.blue):
        theirs = update(pairings).where(pairings.c.league_id == league_id, seat == old)
        connection.execute(theirs.values({seat: new}))


def hand_over(connection: Connection, guest_id: str, heir: str) -> list[str]:
    """Give a guest's places and results to the player whom they signed in as. Where that player
    has a place already, or is a bot and the league has begun, the guest leaves. Returns the
    leagues' ids.
    """
    is_bot = connection.scalar(select(players.c.bot).where(players.c.id == heir))
    joined = select(members.c.league_id).where(members.c.player_id == guest_id)
    ids = sorted(connection.scalars(joined))
    for league_id in ids:
        lock_and_update(connection, league_id, due=True)
        if not (league := load(connection, league_id)) or not (guest := league.member(guest_id)):
            continue
        if not league.member(heir) and not (is_bot and league.status == Status.PLAYING):
            replace_member(connection, league_id, guest_id, heir)
            continue
        _update_member(connection, league_id, guest_id, heir=heir)
        if league.status == Status.WAITING:
            staying = [it.player_id for it in league.members if it != guest]
            set_members(connection, league_id, staying)
        elif league.status == Status.PLAYING and not guest.is_out:
            withdraw(connection, league_id, guest_id, Withdrawal.SELF)
    return ids


def add_round(connection: Connection, league_id: str, new: Sequence[Pairing]) -> None:
    """The pairings of one round. They follow any that it has already."""
    if new:
        same = pairings.c.league_id == league_id, pairings.c.round == new[0].round
        numbered = enumerate(
            new, connection.execute(select(func.count()).where(*same)).scalar_one()
        )
        rows = [asdict(it) | {"league_id": league_id, "number": n} for n, it in numbered]
        connection.execute(insert(pairings), rows)


def set_result(
    connection: Connection, league_id: str, pairing: Pairing, winner: str, how: str
) -> None:
    """It replaces any earlier result."""
    lock_and_update(connection, league_id, due=True)
    same = pairings.c.round == pairing.round, pairings.c.orange == pairing.orange
    deciding = update(pairings).where(pairings.c.league_id == league_id, *same)
    connection.execute(deciding.values(winner=winner, decided=how))


def record_results(connection: Connection, ended: Iterable[Match]) -> None:
    """In the transaction that ends these matches."""
    for match in sorted(ended, key=lambda it: it.league or ""):
        absent = no_shows(match)
        by_organiser = match.entries[-1].actor == ORGANISER
        how = DecidedBy.FORFEIT if by_organiser or absent else DecidedBy.PLAYED
        lock_and_update(connection, match.league or "", due=True)
        winner = match.result.winner if match.result else NOBODY
        _decide_if_undecided(connection, pairings.c.match_id == match.id, winner, how)
        if absent:
            _withdraw_absent(connection, match, absent)


def _withdraw_absent(connection: Connection, match: Match, seats: Sequence[Seat]) -> None:
    """A Swiss or a paced round robin stops pairing no-shows, or else a rival would wait for them in
    every round."""
    paced_round_robin = leagues.c.paced & (leagues.c.format == Format.ROUND_ROBIN)
    asks = (leagues.c.format == Format.SWISS) | paced_round_robin
    goes_on = asks, leagues.c.round < leagues.c.rounds
    connection.execute(
        update(members)
        .where(members.c.league_id == match.league, members.c.withdrawn.is_(None))
        .where(members.c.player_id.in_([match.player_at(seat) or "" for seat in seats]))
        .where(exists().where(leagues.c.id == match.league, *goes_on))
        .where(exists().where(pairings.c.match_id == match.id, pairings.c.slot.is_(None)))
        .values(withdrawn=Withdrawal.ABSENT)
    )


def _match_ids(league_id: str) -> sa.Select[Any]:
    return select(pairings.c.match_id).where(pairings.c.league_id == league_id)


def any_played(connection: Connection, league_id: str) -> bool:
    """Whether one of its matches has a move, or counts for a rating."""
    ids = _match_ids(league_id)
    moved = exists().where(entries.c.match_id.in_(ids), entries.c.kind == Kind.MOVE)
    return bool(connection.scalar(select(moved | exists().where(scores.c.match_id.in_(ids)))))


def release_matches(connection: Connection, league_id: str) -> dict[str, int]:
    """Make its matches ordinary ones. Returns the new `rev` of each."""
    theirs = update(matches).where(matches.c.id.in_(_match_ids(league_id)))
    released = theirs.values(league=None, rev=matches.c.rev + 1)
    rows = connection.execute(released.returning(matches.c.id, matches.c.rev))
    return {row.id: row.rev for row in rows}


def remove(connection: Connection, league_id: str) -> list[str]:
    """Delete it, and those of its matches that have no chat and no report. Returns their ids."""
    silent = (~exists().where(it.c.match_id == matches.c.id) for it in (chat, reports))
    theirs = delete(matches).where(matches.c.id.in_(_match_ids(league_id)), *silent)
    gone = list(connection.scalars(theirs.returning(matches.c.id)))
    connection.execute(delete(leagues).where(leagues.c.id == league_id))
    record_deletion(connection, DeletionKind.LEAGUE, league_id)
    return gone


def unlink(connection: Connection, match_ids: Sequence[str]) -> list[str]:
    """Detach deleted matches; in an undecided pairing nobody scores. Returns the leagues' ids."""
    theirs = pairings.c.match_id.in_(match_ids)
    found = sorted(set(connection.scalars(select(pairings.c.league_id).where(theirs))))
    for league_id in found:
        lock_and_update(connection, league_id, due=True)
    if found:
        _decide_if_undecided(connection, theirs, NOBODY, DecidedBy.PLAYED)
        connection.execute(update(pairings).where(theirs).values(match_id=None))
    return found


def _decide_if_undecided(
    connection: Connection, which: sa.ColumnElement[bool], winner: str, how: str
) -> None:
    undecided = update(pairings).where(which, pairings.c.winner.is_(None))
    connection.execute(undecided.values(winner=winner, decided=how))
