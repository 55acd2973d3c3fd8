"""Applying to restored rows the deletions that were made after the backup."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Final

from sqlalchemy import Column, Connection, Table, delete, select, tuple_, update

from hemloch.engine import SEATS, rival_of
from hemloch.model.change import Change
from hemloch.model.credentials import PERSON_KINDS, Caller, Credential, CredentialKind
from hemloch.model.ending import OPEN, Status
from hemloch.model.follow_ups import FollowUp, FollowUpTask
from hemloch.model.leagues.league import League
from hemloch.model.match import Mode
from hemloch.model.names import DELETED_NAME
from hemloch.storage import (
    anonymisation,
    blocks,
    eligibility,
    follow_ups,
    league_places,
    leagues,
    matches,
    players,
    schema,
    uptime,
    vacations,
)
from hemloch.storage.bulk_edit import edit_matches
from hemloch.storage.deletions import DeletedSince, DeletionKind
from hemloch.storage.schema import chat, credentials, notes, reports, scores
from hemloch.storage.seats import SHARER_KINDS

Row = Mapping[Any, Any]

_REV_JUMP: Final = 100_000
"""Added to an edited match's `rev`, so that no server takes its cached copy for current."""
_LEFT_OUT: Final[dict[str, dict[DeletionKind, tuple[str, ...]]]] = {
    "players": {DeletionKind.PLAYER: ("id",)},
    "devices": {DeletionKind.DEVICE: ("digest",)},
    "subscriptions": {DeletionKind.SUBSCRIPTION: ("id",), DeletionKind.DEVICE: ("device",)},
    "webhooks": {DeletionKind.WEBHOOK: ("id",), DeletionKind.OTHER_DEVICES: ("player_id",)},
    "blocks": {DeletionKind.BLOCK: ("player_id", "blocked")},
    "card_sets": {DeletionKind.INSTALLED_SET: ("id",)},
    "my_sets": {DeletionKind.KEPT_SET: ("id",)},
    "leagues": {DeletionKind.LEAGUE: ("id",)},
    "matches": {DeletionKind.LEAGUE: ("league",)},
}
"""For each table, the deletions that keep a row out, with the columns that make their keys."""
_PLAYERS: Final = schema.players.c
_BY_ID: Final = (CredentialKind.PLAYER, CredentialKind.CHALLENGE)


class DeletionReplay:
    """For one transaction of a restore, from the backup `origin` to `target`."""

    def __init__(self, origin: Connection, target: Connection) -> None:
        self._origin, self._target, self._since = origin, target, DeletedSince(origin, target)

    def restorable(self, table: Table, rows: Sequence[Row]) -> Sequence[Row]:
        """The rows that have not been deleted since, with each user set given its current owner."""
        for kind, columns in _LEFT_OUT.get(table.name, {}).items():
            keys = [tuple(row[it] for it in columns) for row in rows]
            gone = self._since.deleted(kind, keys)
            rows = [row for row, key in zip(rows, keys, strict=True) if key not in gone]
        for key in (it for it in table.foreign_keys if it.column.table.name == "players"):
            there = select(_PLAYERS.id).where(_PLAYERS.id.in_({it[key.parent.name] for it in rows}))
            left = {None, *self._target.scalars(there.with_for_update(read=True))}
            rows = [row for row in rows if row[key.parent.name] in left]
        if table.name == schema.my_sets.name:
            successors = self._successors({row["holder"] for row in rows})
            inherited = ({**row, "holder": successors[row["holder"]]} for row in rows)
            rows = [row for row in inherited if row["holder"]]
        return rows

    def _successors(
        self, owners: Collection[str], visited: frozenset[str] = frozenset()
    ) -> dict[str, str | None]:
        """The current owner for each browser or player, or None if they have deleted themselves.

        A browser that has since signed in as several players is not mapped to any of them.
        """
        forgotten = self._since.deleted(DeletionKind.BROWSER, owners)
        deleted = self._since.deleted(DeletionKind.PLAYER, owners)
        heirs = self._since.heirs(DeletionKind.HOLDER, set(owners) - visited)

        def successor(owner: str) -> str | None:
            if owner in forgotten:
                return None
            if owner not in heirs:
                gone = owner in deleted and not players.with_id(self._target, owner)
                return None if gone else owner
            successors = set(self._successors(heirs[owner], visited | {owner}).values())
            if None in successors:
                return None
            heir = successors.pop() or ""
            return heir if not successors and players.with_id(self._target, heir) else owner

        return {owner: successor(owner) for owner in owners}

    def apply_to_matches(self, ids: Sequence[str]) -> int:
        """For matches just restored. Returns how many stay: a deleted person's solo ones do not."""
        before = self._credentials(ids)
        # This locks the players' rows, so a later deletion or suspension finds these matches.
        player_ids = {it.digest for it in before if it.kind in _BY_ID}
        barred = eligibility.ineligible(self._target, player_ids)
        successors = self._successors({it.digest for it in before if it.kind in PERSON_KINDS})
        if heirs := {it for it in successors.values() if it and it not in successors}:
            barred |= eligibility.ineligible(self._target, heirs)
        held = self._transfer_seats(before, successors)
        changed = self._apply_moderation(ids) | {it.match_id for it in set(before) - set(held)}
        alone = []
        for own in (it for it in held if it.kind in PERSON_KINDS):
            owner = Caller(own.kind, digest=own.digest)
            deleted = not successors.get(own.digest, True)
            if deleted or barred.get(own.digest):
                self._leave(own.match_id, owner, suspended=not deleted)
            if deleted:
                alone += anonymisation.anonymise(self._target, owner, [own.match_id])[1]
        self._apply_edits(ids, held)
        vacations.follow_up(self._target, {it.digest for it in held if it.kind in _BY_ID})
        was = matches.revs(self._origin, ids)
        changed |= {id_ for id_, rev in matches.revs(self._target, ids).items() if rev != was[id_]}
        if changed:
            self._set(changed, rev=schema.matches.c.rev + _REV_JUMP)
        return len(ids) - len(alone)

    def _credentials(self, ids: Sequence[str]) -> list[Credential]:
        rows = self._target.execute(select(credentials).where(credentials.c.match_id.in_(ids)))
        return [matches.credential_of(row) for row in rows]

    def _deleted_rows(
        self, kind: DeletionKind, ids: Sequence[str], column: Column[Any]
    ) -> set[tuple[Any, ...]]:
        """The deleted keys of a table whose key is a match's id and that column."""
        match_id = column.table.c.match_id
        keys = self._target.execute(select(match_id, column).where(match_id.in_(ids)))
        return self._since.deleted(kind, map(tuple, keys))

    def _apply_moderation(self, ids: Sequence[str]) -> set[str]:
        """Hide chat lines, empty notes, close reports and void results. Returns the ids of changed
        matches.
        """
        target = self._target
        if hidden := self._deleted_rows(DeletionKind.CHAT_LINE, ids, chat.c.number):
            lines = tuple_(*chat.primary_key).in_(hidden)
            target.execute(update(chat).where(lines).values(hidden=True))
        if emptied := self._deleted_rows(DeletionKind.NOTES, ids, notes.c.seat):
            theirs = tuple_(*notes.primary_key).in_(emptied)
            target.execute(update(notes).where(theirs).values(text=""))
        if closed := self._deleted_rows(DeletionKind.REPORT, ids, reports.c.seat):
            closing = update(reports).where(tuple_(*reports.primary_key).in_(closed))
            target.execute(closing.values(open=False, evidence=None))
        scored = target.execute(select(scores).where(scores.c.match_id.in_(ids))).all()
        cheats = self._since.deleted(DeletionKind.SCORES, (it.player_id for it in scored))
        if void := {it.match_id for it in scored if it.player_id in cheats}:
            self._set(void, voided=True)
            target.execute(delete(scores).where(scores.c.match_id.in_(void)))
        return void | {match_id for match_id, _ in hidden}

    def _set(self, ids: Collection[str], **values: Any) -> None:
        table = schema.matches
        self._target.execute(update(table).where(table.c.id.in_(ids)).values(values))

    def _transfer_seats(
        self, held: list[Credential], successors: Mapping[str, str | None]
    ) -> list[Credential]:
        """Give each seat to its owner's successor and return the new credentials. As at a sign-in,
        this is skipped if the successor has the other seat, or another player has this one.
        """
        ids = list({it.match_id for it in held})
        seated = (it for it in held if it.kind in (CredentialKind.BROWSER, CredentialKind.PLAYER))
        left = [it for it in seated if successors[it.digest] not in (None, it.digest)]
        revoked = self._since.deleted(DeletionKind.SEAT, ((it.match_id, it.digest) for it in left))
        for own in (it for it in left if (it.match_id, it.digest) not in revoked):
            heir = successors[own.digest]
            others = [it for it in held if it.match_id == own.match_id and it != own]
            row = credentials.c.match_id == own.match_id, credentials.c.digest == own.digest
            if any(it.digest == heir and it.seat == own.seat for it in others):
                self._target.execute(delete(credentials).where(*row))
            elif not any(
                it.digest == heir or (it.kind, it.seat) == (CredentialKind.PLAYER, own.seat)
                for it in others
            ):
                inherited = {"digest": heir, "kind": CredentialKind.PLAYER}
                self._target.execute(update(credentials).where(*row).values(inherited))
            held = self._credentials(ids)
        return held

    def _leave(self, match_id: str, owner: Caller, suspended: bool) -> None:
        match = matches.load(self._target, match_id)
        seat = match and anonymisation.own_seat(match, owner)
        if match and seat in SEATS and match.is_open and match.mode == Mode.REMOTE:
            now = time.time_ns() // 10**6
            change = Change(match.with_replay(), now, uptime.total(self._target))
            change.leave(seat, suspended)
            if not change.is_empty:
                matches.commit(self._target, [change])

    def _apply_edits(self, ids: Sequence[str], held: Sequence[Credential]) -> None:
        """Apply revoked seats, renames and blocks."""
        revoked = self._since.deleted(DeletionKind.SEAT, ((it.match_id, it.digest) for it in held))
        own = {it.digest for it in held if it.kind in _BY_ID}
        signed_out = self._since.deleted(DeletionKind.OTHER_DEVICES, own)
        names = select(_PLAYERS.id, _PLAYERS.name).where(_PLAYERS.id.in_(own))
        renamed = set(self._target.execute(names)) - set(self._origin.execute(names))
        blocked = blocks.among(self._target, own) - blocks.among(self._origin, own)

        def edit(change: Change) -> None:
            match = change.before
            if gone := [
                it
                for it in match.credentials
                if (match.id, it.digest) in revoked
                or (it.kind in SHARER_KINDS and match.player_at(it.seat) in signed_out)
            ]:
                change.revoke(lambda it: it in gone)
            for player_id, name in renamed:
                if name:
                    change.rename(player_id, name)
            for seat in SEATS:
                if (match.player_at(seat), match.player_at(rival_of(seat))) in blocked:
                    change.mute(seat, True)

        if revoked or signed_out or renamed or blocked:
            edit_matches(self._target, ids, edit)

    def _move_places(self, league: League) -> League:
        """A place that was given back stays so, and its link stays used."""
        places = {(league.id, it.player_id, it.given_back): it for it in league.members}
        for key, (heir, *_) in self._since.heirs(DeletionKind.PLACE, places).items():
            player = players.with_id(self._target, self._successors([heir])[heir] or heir)
            if not league.member(heir := player.id if player else heir):
                to = Caller.for_player(heir, player.name if player else None)
                league_places.move(self._target, league, places[key], to)
                return self._move_places(leagues.load(self._target, league.id) or league)
        return league

    def apply_to_league(self, league: League) -> None:
        """For a league just restored. Follow-ups will remove its deleted and suspended members."""
        league = self._move_places(league)
        ids = [it.player_id for it in league.members]
        left = self._since.deleted(DeletionKind.MEMBER, ((league.id, it) for it in ids))
        if left and league.status == Status.WAITING:
            staying = [it for it in ids if (league.id, it) not in left]
            leagues.set_members(self._target, league.id, staying)
        guests = [it.player_id for it in league.members if it.is_guest]
        for guest_id, heir in self._successors(guests).items():
            if heir and heir != guest_id:
                leagues.hand_over(self._target, guest_id, heir)
            if not players.with_id(self._target, guest_id):
                players.erase_guest_names(self._target, guest_id)
        if league.status in OPEN:
            league = leagues.load(self._target, league.id) or league
            active = [it.player_id for it in (league.organiser, *league.members) if not it.is_out]
            for player_id, suspended in eligibility.ineligible(self._target, active).items():
                task = FollowUpTask.SUSPEND if suspended else FollowUpTask.FORGET_PLAYER
                follow_ups.add(self._target, FollowUp.new(player_id, task))


def unrecorded_deletions(origin: Connection, target: Connection) -> set[str]:
    """The backup's named players who deleted themselves before deletions were recorded, as far as
    their rivals' matches show."""
    column, found = schema.matches.c, set()
    for seat, player in schema.PLAYER_COLUMNS.items():
        left = select(column.id).where(column[seat] == DELETED_NAME, player.is_(None))
        for ids in target.scalars(left).partitions(matches.IDS_IN_A_QUERY):
            were = set(origin.scalars(select(player).where(column.id.in_(ids)))) - {None}
            were -= set(target.scalars(select(_PLAYERS.id).where(_PLAYERS.id.in_(were))))
            found |= were - DeletedSince(origin, target).deleted(DeletionKind.PLAYER, were)
    return found
