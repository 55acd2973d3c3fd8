"""A change to one match, collected before it is written."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

import msgspec
from msgspec.structs import replace

from hemloch.engine import SEATS, Playthrough, Seat, rival_of
from hemloch.formats.bot_mark import is_marked
from hemloch.model.clock import RESUME_NOTICE, Clock
from hemloch.model.credentials import Caller, Credential, CredentialKind, HeldSeat, owner_tags
from hemloch.model.ending import ENDING_KINDS, Status, match_status_after
from hemloch.model.log import ORGANISER, Close, CloseCause, Ending, Entry, Kind
from hemloch.model.match import CHAT_LINES_IN_SNAPSHOT, ChatLine, Match
from hemloch.model.names import DELETED_NAME
from hemloch.model.offers import Offer
from hemloch.model.player import Player
from hemloch.model.scoreline import Scoreline
from hemloch.text import search_form

P = ParamSpec("P")


class Change:
    """It is written only if the stored match is still `before`, whose `rev` is 0 if it is new.

    It is `paired` if it begins a match for which the server chose the rivals. `restarted_by` is
    the seat that ended a pause, or its own vacation.
    """

    def __init__(self, before: Match, at: int, uptime: int = 0) -> None:
        self.before = self.after = before
        self.at, self.uptime = at, uptime
        self.paired = False
        self.restarted_by: str | None = None
        self.others: tuple[Change, ...] = ()
        self.statements: tuple[Callable[[Any], object], ...] = ()

    @property
    def is_empty(self) -> bool:
        return self.after is self.before

    @property
    def ends(self) -> bool:
        return self.before.is_open and not self.after.is_open

    @property
    def changed_league(self) -> str | None:
        """The id of the league whose page must be updated."""
        before, after = self.before, self.after
        shows = after.league and (before.status != after.status or before.stops != after.stops)
        return after.league if shows else None

    @property
    def owner_tags(self) -> set[str]:
        """The tags of the owners whose lists of matches must be updated."""
        before, after = self.before, self.after
        same = before.version == after.version and before.offer == after.offer
        if same and before.credentials is after.credentials:
            return set()
        return owner_tags(before.credentials + after.credentials)

    def append(
        self, kind: str, actor: str, payload: object, play: Playthrough | None = None
    ) -> None:
        """Add to the log, with the `play` that it leads to. This alone begins or ends a match."""
        if kind == Kind.MOVE and not self.after.awaits_computer:
            self.set_paused(False)
            self.restarted_by = actor
        match, last = self.after, kind in ENDING_KINDS
        has_own_result = kind != Kind.CLOSE and actor != ORGANISER
        if last and match.rated and not (has_own_result and match.both_moved):
            match = replace(match, unrated=True)
            payload = msgspec.to_builtins(payload) | msgspec.to_builtins(Ending(unrated=True))
        text = msgspec.json.encode(payload).decode()
        entry = Entry(match.id, match.seq + 1, kind, actor, text, self.at)
        status, to_act, result = match_status_after(entry, play := play or match.replayed)
        pending = match.offer if kind == Kind.MOVE and status == match.status else None
        offer = pending.answered_by(entry.seat) if pending and not pending.declined else None
        clock = match.clock_at(self.uptime) if match.running_seat or last else match.clock
        if clock and kind == Kind.MOVE:
            clock = clock.after_move(entry.seat, on_the_clock=bool(match.running_seat))
        match = replace(match, entries=(*match.entries, entry), seq=entry.seq, replayed=play)
        self.after = replace(match, status=status, to_act=to_act, result=result, offer=offer)
        since = self.uptime + match.starts_in(self.uptime)
        self._set(updated_at=self.at, clock=clock, since=since, waited=0)
        if play and kind in (Kind.JOIN, Kind.MOVE, Kind.TAKEBACK):
            self.update_scoreline()
        if not self.after.is_open:
            self._set(paused=False, orange_vacation=None, blue_vacation=None)

    def update_scoreline(self) -> None:
        self._set(scoreline=Scoreline.of(self.after.play.state))

    def set_paused(self, paused: bool) -> None:
        if paused != self.after.paused and (clock := self.after.clock):
            self._stop_or_start(RESUME_NOTICE if clock.pace.seconds else 0, paused=paused)

    def set_vacation(self, seat: Seat, until: int | None) -> None:
        """It comes too late for a match whose time is up. In a league it counts as turning up."""
        match = self.after
        in_time = match.heeds_vacations and not match.is_overdue(self.uptime)
        if until != match.vacations[seat] and (in_time or not until):
            self._stop_or_start(0, **{f"{seat}_vacation": until})
            if until and match.clock:
                self.set_clock(match.clock.after_arrival(seat))

    def _stop_or_start(self, notice: int, **fields: object) -> None:
        """Charge the wait so far, and count afresh from now on, or after the notice."""
        waited, stops = self.after.time_waited(self.uptime), self.after.stops + 1
        self._set(waited=waited, stops=stops, **fields)
        self._set(since=self.uptime + (0 if self.after.is_stopped else notice))

    def time_out(self) -> None:
        """End the match at its deadline. Before the clocks have started it closes with no result,
        except in a league, where the seat to act forfeits if its rival has turned up.
        """
        match, seat = self.after, self.after.to_act
        league_clock = match.clock if match.league else None
        forfeits = league_clock and seat and not league_clock.is_absent(rival_of(seat))
        if seat and (match.running_seat or forfeits):
            self.append(Kind.TIMEOUT, seat, {})
        else:
            self.append(Kind.CLOSE, "clock", Close(cause=CloseCause.UNSTARTED))

    def leave(self, seat: Seat, suspended: bool = False) -> None:
        """Cancel, decline or resign for a player who has been deleted, suspended or blocked."""
        if self.before.status == Status.WAITING:
            cause = CloseCause.CANCELLED if seat == "orange" else CloseCause.DECLINED
            self.append(Kind.CLOSE, seat, Close(cause=CloseCause.SUSPENDED if suspended else cause))
        elif self.before.status == Status.PLAYING and not self.before.damage:
            self.append(Kind.RESIGN, seat, Ending(suspended=suspended))
        self.set_offer(None)

    def set_clock(self, clock: Clock) -> None:
        self._set(clock=clock)

    def set_names(self, orange: str, blue: str = "") -> None:
        search = search_form(f"{orange}\n{blue}")
        self._set(orange=orange, blue=blue, search=search)

    def rename(self, player_id: str, name: str) -> None:
        """Change the player's name in the summary. In hot-seat it is stored as orange's."""
        for held in (it for it in self.before.credentials if it.digest == player_id):
            seat: Seat = "blue" if held.seat == "blue" else "orange"
            if seat == "blue" and self.after.challenged not in (None, name):
                self._set(challenged=name)
            if held.kind == CredentialKind.PLAYER and self.after.names[seat] != name:
                self._name_seat(seat, name)

    def set_offer(self, offer: Offer | None) -> None:
        if offer != self.after.offer:
            self._set(offer=offer)

    def add_rematch(self, rematch: "Change") -> None:
        """The rematch is written in the same transaction."""
        self.others += (rematch,)
        self._set(offer=None, rematch=rematch.after.id)

    def grant(self, owner: Caller, seat: HeldSeat) -> None:
        self.revoke(lambda held: held.digest == owner.digest)
        granted = Credential(self.after.id, owner.digest, seat, owner.kind, self.at)
        self._set(credentials=(*self.after.credentials, granted))

    def grant_seat(self, caller: Caller, seat: HeldSeat) -> None:
        """Grant the seat to the caller's player, or to the browser if another player has it.

        This gives the seat a named player's own name, and so a bot's mark.
        """
        if not caller.player or self.after.player_at(seat) not in (None, caller.player.id):
            self.grant(caller, seat)
            return
        self.grant(caller.owner, seat)
        if caller.name and seat in SEATS:
            self._name_seat(seat, caller.name)
            orange, blue = self.after.player_ids.replacing(seat, caller.player.id).values()
            self._set(orange_player=orange, blue_player=blue)
        elif caller.name and is_marked(caller.name):
            self._name_seat("orange", caller.name)

    def challenge(self, player: Player) -> None:
        self.grant(Caller(CredentialKind.CHALLENGE, digest=player.id), "blue")
        self._set(challenged=player.name)

    def revoke(self, which: Callable[[Credential], bool]) -> None:
        remaining = tuple(held for held in self.after.credentials if not which(held))
        ids = [held.digest for held in remaining]
        orange, blue = (it if it in ids else None for it in self.after.player_ids.values())
        self._set(credentials=remaining, orange_player=orange, blue_player=blue)

    def add_chat_line(self, seat: Seat, text: str) -> None:
        chat = self.after.chat
        line = ChatLine(self.after.id, self.after.chat_count + 1, seat, text, False, self.at)
        self._set(chat=(*chat, line)[-CHAT_LINES_IN_SNAPSHOT:])

    def mute(self, seat: Seat, muted: bool) -> None:
        seats = set(self.after.muted.split())
        if muted != (seat in seats):
            self._set(muted=" ".join(sorted(seats ^ {seat})))

    def hide_chat_line(self, number: int) -> None:
        """In the snapshot only. The caller must hide the stored line with `add_statement`."""
        chat = [replace(it, hidden=True) if it.number == number else it for it in self.after.chat]
        self._set(chat=tuple(chat))

    def anonymise(self, seat: Seat) -> None:
        """In the snapshot only. The caller must erase the stored name and chat too."""
        self.revoke(lambda held: held.seat == seat)
        self._name_seat(seat, self.after.names[seat] and DELETED_NAME)
        challenged = self.after.challenged if seat == "orange" else None
        chat = [
            replace(it, text="", hidden=True) if it.seat == seat else it for it in self.after.chat
        ]
        self._set(chat=tuple(chat), challenged=challenged)

    def add_statement(
        self, statement: Callable[Concatenate[Any, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Have storage call this with its connection and the arguments, in the same transaction."""
        self.statements += (lambda connection: statement(connection, *args, **kwargs),)
        self._set()

    def _name_seat(self, seat: Seat, name: str) -> None:
        self.set_names(*self.after.names.replacing(seat, name).values())

    def _set(self, **fields: object) -> None:
        self.after = replace(self.after, rev=self.before.rev + 1, **fields)
