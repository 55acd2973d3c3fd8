"""One match at one moment."""

import hmac
import re
from enum import StrEnum, auto
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.bots.levels import level_above
from hemloch.engine import SEATS, BySeat, Forfeit, Playthrough, Result, Seat
from hemloch.formats.records import Record
from hemloch.model import log
from hemloch.model.clock import JOIN_TIMEOUT, SILENCE_TIMEOUT, Clock
from hemloch.model.credentials import (
    BOTH,
    Caller,
    Credential,
    CredentialKind,
    HeldSeat,
    derive_secret,
    link_safe,
)
from hemloch.model.ending import OPEN, Status, forfeit_in
from hemloch.model.log import Award, Close, Damage, Entry, Kind, SideAction, Start
from hemloch.model.offers import Offer, OfferKind, before_last_move
from hemloch.model.scoreline import Scoreline
from hemloch.text import link_candidates

HEMLOCH: Final = "hemloch"
MATCH_ID: Final = re.compile(r"[a-z0-9]{12}")
CHAT_LINES_IN_SNAPSHOT: Final = 100


class Mode(StrEnum):
    REMOTE = auto()
    HOTSEAT = auto()
    BOT = auto()
    COMPANION = auto()


class ChatLine(Struct, frozen=True, gc=False):
    match_id: str
    number: int
    seat: Seat
    text: str
    hidden: bool
    at: int


class Summary(Struct, frozen=True, eq=False):
    """What lists need of a match, kept beside its log.

    `seq` counts log entries; `rev` rises with every change, chat and credentials too. `orange` and
    `blue` are the names, and `search` is both as they are searched.
    `orange_player` and `blue_player` are the ids of named players, and `challenged`
    the name of the one for whom blue's seat is kept. `league` is the id of the league that it is
    part of, and `muted` has the seats that read none of their rival's chat, joined by a space.
    A `rated` match that the admin has `voided` no longer counts. It is `unrated` if it ended in a
    way that never did.

    The present move has been awaited for `waited`, plus the time from the uptime `since` unless the
    match `is_stopped`. It is so while it is `paused`, or the seat to act is on vacation:
    `orange_vacation` and `blue_vacation` say until when, by the time of day. `stops` counts the
    changes to those three.
    """

    id: str
    game: str
    mode: Mode
    created_at: int
    updated_at: int
    public: bool = False
    status: Status = Status.WAITING
    seq: int = 0
    rev: int = 0
    to_act: Seat | None = None
    result: Result | None = None
    orange: str = ""
    blue: str = ""
    search: str = ""
    offer: Offer | None = None
    rematch: str | None = None
    clock: Clock | None = None
    since: int = 0
    orange_player: str | None = None
    blue_player: str | None = None
    challenged: str | None = None
    rated: bool = False
    league: str | None = None
    muted: str = ""
    voided: bool = False
    unrated: bool = False
    waited: int = 0
    stops: int = 0
    paused: bool = False
    orange_vacation: int | None = None
    blue_vacation: int | None = None
    scoreline: Scoreline | None = None
    result_unreadable: bool = False

    @property
    def names(self) -> BySeat[str]:
        return BySeat(self.orange, self.blue)

    @property
    def player_ids(self) -> BySeat[str | None]:
        return BySeat(self.orange_player, self.blue_player)

    @property
    def named_players(self) -> dict[Seat, str]:
        """The ids of the players who have a registered name, by seat."""
        return {seat: id_ for seat, id_ in self.player_ids.items() if id_}

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def has_chat(self) -> bool:
        return self.mode == Mode.REMOTE and bool(self.blue)

    @property
    def has_hints(self) -> bool:
        return self.mode in (Mode.BOT, Mode.HOTSEAT)

    @property
    def human_seats(self) -> tuple[HeldSeat, ...]:
        """The seats that a person has taken."""
        if self.mode in (Mode.COMPANION, Mode.HOTSEAT):
            return (BOTH,) if self.mode == Mode.HOTSEAT else ()
        return SEATS if self.mode == Mode.REMOTE and self.blue else SEATS[:1]

    @property
    def awaits_computer(self) -> bool:
        return self.mode == Mode.BOT and self.to_act == "blue"

    @property
    def timed_seat(self) -> Seat | None:
        """The seat whose move has a limit. The computer's never has."""
        return self.to_act if self.clock and not self.awaits_computer else None

    @property
    def running_seat(self) -> Seat | None:
        """The seat that is using up its playing time, which a first move does not."""
        return self.timed_seat if self.clock and not self.clock.unmoved else None

    @property
    def is_live(self) -> bool:
        """Whether two people play it on a clock of minutes, so that both must stay at the table."""
        return self.mode == Mode.REMOTE and bool(self.clock and self.clock.pace.seconds)

    @property
    def vacations(self) -> BySeat[int | None]:
        return BySeat(self.orange_vacation, self.blue_vacation)

    @property
    def on_vacation(self) -> dict[Seat, int]:
        """Until when, for each seat that is."""
        return {seat: until for seat, until in self.vacations.items() if until}

    @property
    def pause_asked_by(self) -> Seat | None:
        offer = self.offer
        return (
            offer.seat if offer and offer.kind == OfferKind.PAUSE and not offer.declined else None
        )

    @property
    def heeds_vacations(self) -> bool:
        """Whether it is being played with a limit of days: a clock's, or that on silence."""
        in_days = bool(self.clock.pace.days) if self.clock else self.mode == Mode.REMOTE
        return in_days and self.status == Status.PLAYING

    @property
    def is_stopped(self) -> bool:
        """Whether the wait for the present move does not count just now."""
        vacation = self.orange_vacation if self.to_act == "orange" else self.blue_vacation
        return self.paused or bool(vacation and self.to_act)

    @property
    def ticking_seat(self) -> Seat | None:
        """The `timed_seat`, unless its clock is stopped."""
        return None if self.is_stopped else self.timed_seat

    @property
    def deadline(self) -> int | None:
        """The uptime at which the match ends by itself."""
        if not (self.clock and self.is_open) or self.awaits_computer or self.is_stopped:
            return None
        allowed = self.clock.allowed(self.to_act) if self.to_act else JOIN_TIMEOUT
        return self.since + allowed - self.waited

    @property
    def version(self) -> int:
        """It rises whenever the position or the clock changes."""
        return self.seq + self.stops + (self.clock.gifts if self.clock else 0)

    def time_waited(self, uptime: int) -> int:
        """Never negative, although an outage sets the uptime back to its last stored value."""
        return self.waited + (0 if self.is_stopped else max(0, uptime - self.since))

    def starts_in(self, uptime: int) -> int:
        """What is left of the notice that a live clock gives after a pause."""
        resumed = self.stops and self.clock and self.clock.pace.seconds and self.is_open
        return max(0, self.since - uptime) if resumed and not self.paused else 0

    def is_overdue(self, uptime: int) -> bool:
        return (deadline := self.deadline) is not None and deadline <= uptime

    def clock_at(self, uptime: int) -> Clock | None:
        """The clock as it is shown: the seat to act has the time left until the deadline."""
        if self.clock and (seat := self.timed_seat):
            left = self.clock.allowed(seat) - self.time_waited(uptime)
            return self.clock.with_time_left(seat, left)
        return self.clock

    def silence_left(self, seat: Seat | None, uptime: int) -> int | None:
        """How much longer the seat must wait for a move, before it may end an untimed match."""
        waits = self.mode == Mode.REMOTE and not self.clock and seat
        if waits and self.to_act not in (None, seat) and not self.is_stopped:
            return max(0, SILENCE_TIMEOUT - self.time_waited(uptime))
        return None


class Match(Summary, frozen=True, eq=False):
    """An immutable snapshot. `replayed` is None for a companion, or if the start is damaged."""

    entries: tuple[Entry, ...] = ()
    credentials: tuple[Credential, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    replayed: Playthrough | None = None
    damage: Damage | None = None

    def with_replay(self, earlier: "Match | None" = None) -> "Match":
        """Replay a match fresh from storage. With `earlier`, it holds only the newer entries."""
        entries = (earlier.entries if earlier else ()) + self.entries
        play, damage = None, None
        if self.game == HEMLOCH:
            play, damage = log.replay(self.entries, earlier.replayed if earlier else None)
            if play and not damage and len(entries) != self.seq:
                details = {"found": len(entries), "due": self.seq}
                damage = Damage("miscounted", len(entries), len(play.steps) + 1, details)
        return replace(self, entries=entries, replayed=play, damage=damage)

    @property
    def play(self) -> Playthrough:
        """Only for a match that has passed `guards.require_playable`."""
        assert self.replayed and not self.damage
        return self.replayed

    @property
    def start(self) -> Start:
        return self.entries[0].read(Start)

    @property
    def join(self) -> log.Steps:
        """Only for a match that has begun."""
        return self.entries[1].read(log.Steps)

    @property
    def level(self) -> str:
        """The computer's level, or "" if it does not play."""
        return self.start.level if self.mode == Mode.BOT else ""

    @property
    def level_earned(self) -> str:
        """The computer's next level, if it has lost this match and has one."""
        beaten = self.level and self.result and self.result.winner == "orange"
        return level_above(self.level) if beaten else ""

    @property
    def forfeit(self) -> Forfeit | None:
        return forfeit_in(self.entries[-1])

    def has_moved(self, seat: Seat) -> bool:
        """A move that was taken back counts."""
        return any(it.kind == Kind.MOVE and it.actor == seat for it in self.entries)

    @property
    def both_moved(self) -> bool:
        return all(map(self.has_moved, SEATS))

    @property
    def takebacks(self) -> tuple[SideAction, ...]:
        return log.takebacks_in(self.entries)

    @property
    def timings(self) -> dict[int, int]:
        return log.timings_in(self.entries) if self.clock else {}

    @property
    def award(self) -> Award | None:
        awarded = self.entries and self.entries[-1].kind == Kind.AWARD and not self.damage
        return self.entries[-1].read(Award) if awarded else None

    @property
    def closing(self) -> Close | None:
        if self.status != Status.CLOSED:
            return None
        return Close.of(self.entries[-1]) if self.entries else Close()

    @property
    def record(self) -> Record:
        return Record(self.play, self.forfeit, self.names)

    @property
    def has_secrets(self) -> bool:
        return self.is_open and self.game == HEMLOCH

    @property
    def chat_count(self) -> int:
        return self.chat[-1].number if self.chat else 0

    def credential(self, owner: Caller) -> Credential | None:
        for held in self.credentials:
            if held.kind == owner.kind and hmac.compare_digest(held.digest, owner.digest):
                return held
        return None

    def seat_held_by(self, caller: Caller) -> HeldSeat | None:
        if caller.kind == CredentialKind.COMPUTER:
            return "blue" if self.mode == Mode.BOT else None
        held = (caller.player and self.credential(caller.owner)) or self.credential(caller)
        return held.seat if held else None

    def player_at(self, seat: HeldSeat) -> str | None:
        """The id of the player, named or not, who holds the seat."""
        players = (it for it in self.credentials if it.kind == CredentialKind.PLAYER)
        return next((it.digest for it in players if it.seat == seat), None)

    @property
    def seated_players(self) -> dict[Seat, str]:
        """The ids of the players, named or not, by seat. In hot-seat one has both."""
        held = {seat: self.player_at(seat) or self.player_at(BOTH) for seat in SEATS}
        return {seat: id_ for seat, id_ in held.items() if id_}

    def is_challenge_for(self, caller: Caller) -> bool:
        """Whether blue's seat is kept for the caller."""
        player = caller.player
        return bool(player and self.credential(Caller(CredentialKind.CHALLENGE, digest=player.id)))

    def acting_seat(self, caller: Caller) -> Seat | None:
        """The seat that the caller plays now: in hot-seat, whichever is to act."""
        held = self.seat_held_by(caller)
        return (self.to_act or "orange") if held == BOTH else held if held in SEATS else None

    def visible_seats(self, you: Seat | None) -> tuple[Seat, ...]:
        """The seats whose Cohort and Agenda that viewer may see (R17)."""
        return SEATS if not self.is_open else (you,) if you else ()

    def takeback_point(self, seat: HeldSeat | None) -> int | None:
        playing = self.status == Status.PLAYING and not self.damage and not self.rated
        return before_last_move(self.play, seat) if seat and playing else None

    def credential_for_link(self, kind: CredentialKind, secret: str) -> Credential | None:
        """The invite or seat link for a secret, which a messaging app may have added marks to."""
        candidates = (Caller.from_secret(kind, each) for each in link_candidates(secret))
        return next(filter(None, map(self.credential, candidates)), None)

    def derive_invite(self, host: Caller) -> Caller:
        """It is derived from the host's own secret, so the host can see it again."""
        secret = link_safe(derive_secret(host.owner.secret, f"invite {self.id}"))
        return Caller.from_secret(CredentialKind.INVITE, secret)

    def invite_of(self, caller: Caller) -> str | None:
        """The invite's secret, if the caller is the host. A stored invite may contain `-` and `_`,
        or date from before the host signed in, so each form is tried.
        """
        derived = [derive_secret(it.secret, f"invite {self.id}") for it in (caller, caller.owner)]
        for secret in (*map(link_safe, derived), *derived):
            if self.credential(Caller.from_secret(CredentialKind.INVITE, secret)):
                return secret
        return None

    def derive_link(self, owner: Caller, at: int) -> str:
        """A seat link's secret. Its maker can derive it again from the time `at`."""
        return link_safe(derive_secret(owner.secret, f"link {self.id} {at}"))

    def link_of(self, caller: Caller) -> str | None:
        """The caller's seat link, while it is unused."""
        for held in (it for it in self.credentials if it.kind == CredentialKind.LINK):
            if self.credential_for_link(held.kind, link := self.derive_link(caller, held.at)):
                return link
        return None
