"""What anyone may see of named players. Each query walks one index, and counts nothing."""

from typing import Final

from sqlalchemy import Connection, false, select, true, update

from hemloch.model.ending import Status
from hemloch.model.match import Summary
from hemloch.model.ratings import Leader, Rating
from hemloch.storage.matches import newest_first, summary_of
from hemloch.storage.ratings import rating_in
from hemloch.storage.schema import matches, players, ratings, scores

_ACTIVE: Final = ratings.c.active == true()


def leaders(connection: Connection, since: int, most: int) -> list[Leader]:
    """People only. Those whose ratings have settled come first."""
    best = ratings.c.settled.desc(), ratings.c.rating.desc(), ratings.c.player_id.desc()
    # Adding 0 keeps the planner off the index by time, whose rows it would have to sort.
    shown = _ACTIVE, ratings.c.at + 0 >= since, players.c.suspended == false()
    people = players.c.name.is_not(None), players.c.bot == false()
    query = select(ratings, players.c.name).join(players).where(*shown, *people)
    rows = connection.execute(query.order_by(*best).limit(most))
    return [Leader(row.name, rating_in(row)) for row in rows]


def has_inactive(connection: Connection, since: int) -> bool:
    query = select(ratings.c.at).where(_ACTIVE, ratings.c.at < since).limit(1)
    return connection.scalar(query) is not None


def mark_inactive(connection: Connection, since: int) -> None:
    """Flag idle players' ratings, so that the leaderboard's index skips them."""
    connection.execute(update(ratings).where(_ACTIVE, ratings.c.at < since).values(active=False))


def history(connection: Connection, player_id: str, most: int) -> list[Rating]:
    """After each of the latest rated matches, the oldest first."""
    query = select(scores).where(scores.c.player_id == player_id)
    query = query.order_by(scores.c.at.desc(), scores.c.match_id.desc()).limit(most)
    return [rating_in(row) for row in connection.execute(query)][::-1]


def public_matches(
    connection: Connection, player_id: str, before: tuple[int, str] | None, most: int
) -> list[Summary]:
    column = matches.c
    played = (column.status + "").in_((Status.PLAYING, Status.FINISHED))
    query = newest_first(select(matches).where(column.public == true(), played), before).limit(most)
    found = {
        row.id: row
        for seat in (column.orange_player, column.blue_player)
        for row in connection.execute(query.where(seat == player_id))
    }
    newest = sorted(found.values(), key=lambda row: (row.created_at, row.id), reverse=True)
    return [summary_of(row) for row in newest[:most]]


def gains(connection: Connection, player_id: str, match_ids: list[str]) -> dict[str, int]:
    # Concatenating keeps the planner off the index by player, which grows with their matches.
    own = scores.c.match_id.in_(match_ids), scores.c.player_id + "" == player_id
    return dict(connection.execute(select(scores.c.match_id, scores.c.gain).where(*own)).all())
