"""A change to one match, collected before it is written."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from app.engine import Playthrough, Result, result
from app.services import keys
from app.services.match import Match
from app.services.text import folded
from app.storage.matches import CHAT_LOADED
from app.storage.rows import ChatLine, Credential, Entry, MatchRow, Write


class Draft:
    """`match` is the snapshot that the change starts from; `row` and `play` follow the edits."""

    def __init__(self, match: Match, new: bool = False) -> None:
        self.match, self.row, self.play = match, match.row, match.play
        self.at = keys.now()
        self.others: tuple[Draft, ...] = ()
        self._new = new
        self._entries: tuple[Entry, ...] = ()
        self._granted: tuple[Credential, ...] = ()
        self._revoked: tuple[Credential, ...] = ()
        self._said: tuple[ChatLine, ...] = ()
        self._chat = match.chat
        self._also: tuple[Callable[[Connection], object], ...] = ()

    @classmethod
    def of_new(cls, game: str, mode: str, status: str, public: bool = False) -> "Draft":
        at = keys.now()
        row = MatchRow(
            keys.new_id(), game, mode, status, seq=0, rev=0, to_act=None, result=None,
            public=public, orange="", blue="", search="", offer=None, rematch=None,
            created_at=at, updated_at=at,
        )  # fmt: skip
        return cls(Match(row, (), (), ()), new=True)

    @property
    def empty(self) -> bool:
        edits = self._granted or self._revoked or self._said or self._also or self.others
        return self.row is self.match.row and not edits

    def set(self, **columns: Any) -> None:
        self.row = replace(self.row, **columns)

    def name(self, seat: str, name: str) -> None:
        self.set(**{seat: name})
        self.set(search=folded(f"{self.row.orange}\n{self.row.blue}"))

    def append(self, kind: str, actor: str, payload: object) -> None:
        """Add to the log. Any offer lapses, as it was about the position before."""
        row = self.row = replace(self.row, seq=self.row.seq + 1, updated_at=self.at, offer=None)
        text = msgspec.json.encode(payload).decode()
        self._entries += (Entry(row.id, row.seq, kind, actor, text, self.at),)

    def advance(self, play: Playthrough) -> None:
        """The entries added so far lead to `play`."""
        self.play = play
        if outcome := result(play.state):
            self.finish(outcome)
        else:
            self.row = replace(self.row, status="playing", to_act=play.to_act)

    def finish(self, outcome: Result) -> None:
        self.set(status="finished", to_act=None, result=msgspec.json.encode(outcome).decode())

    def grant(self, digest: str, seat: str, kind: str) -> None:
        self.revoke(lambda held: held.digest == digest)
        self._granted += (Credential(self.row.id, digest, seat, kind, self.at),)

    def revoke(self, which: Callable[[Credential], bool]) -> None:
        left = [held for held in self.match.credentials if held not in self._revoked]
        self._revoked += tuple(filter(which, left))

    def say(self, seat: str, text: str) -> None:
        number = self._chat[-1].number + 1 if self._chat else 1
        line = ChatLine(self.row.id, number, seat, text, False, self.at)
        self._said += (line,)
        self._chat = (*self._chat, line)[-CHAT_LOADED:]

    def hide(self, number: int) -> None:
        """Hide a chat line in the snapshot; pair it with an `also` that hides the stored one."""
        self._chat = tuple(
            replace(line, hidden=True) if line.number == number else line for line in self._chat
        )

    def also(self, statement: Callable[[Connection], object]) -> None:
        """Run more SQL in the same transaction."""
        self._also += (statement,)

    def along_with(self, other: "Draft") -> None:
        """Write another match in the same transaction."""
        self.others += (other,)

    def seal(self) -> tuple[Write, Match]:
        """What to store, and the snapshot that will then hold."""
        before, row = self.match, replace(self.row, rev=self.row.rev + 1)
        credentials = before.credentials
        if self._revoked or self._granted:
            credentials = (*(c for c in credentials if c not in self._revoked), *self._granted)
        stored = None if self._new else before.row
        entries = before.entries + self._entries
        return (
            Write(stored, row, self._entries, self._granted, self._revoked, self._said, self._also),
            Match(row, entries, credentials, self._chat, self.play, before.damage),
        )
