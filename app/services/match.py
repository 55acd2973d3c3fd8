"""One match at one moment, and who is looking at it."""

import hmac
from typing import Final

import msgspec
from msgspec import Struct

from app.engine import SEATS, Playthrough, Result
from app.services import keys
from app.services.log import Close, Damage, Start, replay, start_of
from app.services.refusal import Refusal, no_such_match
from app.storage.rows import ChatLine, Credential, Entry, MatchRow, Stored

HEMLOCH: Final = "hemloch"
BOTH: Final = "both"
"""The seat of a hot-seat credential."""
OPEN: Final = ("waiting", "playing")


class Caller(Struct, frozen=True, gc=False):
    """Who asks. `kind` is `token` or `browser`; `admin` and `computer` are the server's word."""

    kind: str = "browser"
    secret: str = ""
    digest: str = ""

    @classmethod
    def holding(cls, kind: str, secret: str) -> "Caller":
        return cls(kind, secret, keys.digest(secret))

    def __repr__(self) -> str:
        return f"Caller({self.kind})"


SPECTATOR: Final = Caller()
ADMIN: Final = Caller("admin")
COMPUTER: Final = Caller("computer")


class Match(Struct, frozen=True, eq=False):
    """An immutable snapshot. `play` is None for a companion, or if even the start is damaged."""

    row: MatchRow
    entries: tuple[Entry, ...]
    credentials: tuple[Credential, ...]
    chat: tuple[ChatLine, ...]
    play: Playthrough | None = None
    damage: Damage | None = None

    def __hash__(self) -> int:
        return id(self)

    @classmethod
    def rebuilt(cls, stored: Stored, earlier: "Match | None" = None) -> "Match":
        """From storage. With `earlier`, `stored` holds only the entries that came after it."""
        entries = (earlier.entries if earlier else ()) + stored.entries
        play, damage = None, None
        if stored.row.game == HEMLOCH:
            play, damage = replay(stored.entries, earlier.play if earlier else None)
            if not damage and len(entries) != stored.row.seq:
                missing = f"the log has {len(entries)} entries, not {stored.row.seq}"
                damage = Damage(len(entries), len(play.steps) + 1 if play else 1, missing)
        return cls(stored.row, entries, stored.credentials, stored.chat, play, damage)

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def seq(self) -> int:
        return self.row.seq

    @property
    def status(self) -> str:
        return self.row.status

    @property
    def names(self) -> dict[str, str]:
        return {"orange": self.row.orange, "blue": self.row.blue}

    @property
    def start(self) -> Start:
        return start_of(self.entries[0])

    @property
    def result(self) -> Result | None:
        return result_of(self.row)

    @property
    def resigned(self) -> str | None:
        return (
            self.entries[-1].actor if self.entries and self.entries[-1].kind == "resign" else None
        )

    @property
    def closed_because(self) -> str | None:
        if self.status != "closed":
            return None
        try:
            return msgspec.json.decode(self.entries[-1].payload, type=Close).reason
        except (IndexError, msgspec.DecodeError):
            return "The reason is lost."

    def playthrough(self) -> Playthrough:
        """`play`, refusing a companion or a damaged match."""
        if self.row.game != HEMLOCH:
            raise no_such_match()
        if self.play is None or self.damage:
            why = f" It was closed: {self.closed_because}" if self.status == "closed" else ""
            told = f"This match's log is damaged, so it cannot be shown or played.{why}"
            raise Refusal(409, "damaged", told)
        return self.play

    def credential(self, kind: str, digest: str) -> Credential | None:
        for held in self.credentials:
            if held.kind == kind and hmac.compare_digest(held.digest, digest):
                return held
        return None

    def held_by(self, caller: Caller) -> str | None:
        """`orange`, `blue`, BOTH or None. A token that opens nothing here is refused."""
        if caller.kind == "computer":
            return "blue" if self.row.mode == "bot" else None
        held = self.credential(caller.kind, caller.digest)
        if held is None and caller.kind == "token":
            raise unknown_token()
        return held.seat if held else None

    def you(self, caller: Caller) -> str | None:
        """The seat that the caller plays now: in hot-seat, whichever is to act."""
        held = self.held_by(caller)
        return (self.row.to_act or "orange") if held == BOTH else held

    def seated(self, caller: Caller) -> str:
        """`you`, refusing a spectator."""
        if seat := self.you(caller):
            return seat
        if caller.kind == "admin" or caller.secret:
            raise Refusal(403, "not-seated", "You do not hold a seat in this match.")
        raise Refusal(401, "no-token", "Only a seated player can do that.")

    def sees(self, you: str | None) -> tuple[str, ...]:
        """The seats whose Cohort and Agenda that viewer may see (R17)."""
        if self.status not in OPEN:
            return SEATS
        return (you,) if you else ()


def result_of(row: MatchRow) -> Result | None:
    """None also if the stored result is unreadable, since a damaged match must still list."""
    try:
        return msgspec.json.decode(row.result, type=Result) if row.result else None
    except msgspec.DecodeError:
        return None


def unknown_token() -> Refusal:
    return Refusal(401, "unknown-token", "That token is not known here.")
