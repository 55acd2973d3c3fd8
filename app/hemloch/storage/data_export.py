"""What a download of somebody's data needs of their matches, many at a time."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select

from hemloch.model.credentials import Caller
from hemloch.model.data_export import ExportedMatch
from hemloch.model.log import Entry
from hemloch.model.match import ChatLine
from hemloch.model.repetition import Repetition
from hemloch.storage import notes, progress, repetitions
from hemloch.storage.matches import summary_of
from hemloch.storage.schema import chat, credentials, entries, matches


def of_owner(connection: Connection, owner: Caller, ids: Sequence[str]) -> list[ExportedMatch]:
    """In the order of `ids`, without any match in which they hold no seat."""
    held = credentials.c.digest == owner.digest, credentials.c.kind + "" == owner.kind
    seated = select(matches, credentials.c.seat).join(credentials)
    rows = connection.execute(seated.where(credentials.c.match_id.in_(ids), *held))
    found = {row.id: row for row in rows}
    logs: dict[str, list[Entry]] = defaultdict(list)
    logged = select(entries).where(entries.c.match_id.in_(found))
    for row in connection.execute(logged.order_by(entries.c.match_id, entries.c.seq)).all():
        logs[row[0]].append(Entry(*row))
    said: dict[str, list[ChatLine]] = defaultdict(list)
    chat_query = select(chat).where(chat.c.match_id.in_(found)).order_by(chat.c.number)
    for line in connection.execute(chat_query):
        if line.seat == found[line.match_id].seat:
            said[line.match_id].append(ChatLine(*line))
    practised: dict[str, list[Repetition]] = defaultdict(list)
    for each in repetitions.of_matches(connection, found):
        if each.seat == found[each.match_id].seat:
            practised[each.match_id].append(each)
    losses = progress.losses_in(connection, found)
    noted = notes.texts_in(connection, found)
    return [
        ExportedMatch(
            summary_of(found[it]),
            found[it].seat,
            logs[it],
            said[it],
            practised[it],
            losses.get((it, found[it].seat), ()),
            noted.get((it, found[it].seat), ""),
        )
        for it in ids
        if it in found
    ]
