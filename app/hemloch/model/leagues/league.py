"""One league at one moment."""

import hmac
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

from hemloch.engine import SEATS, CardSet, Seat
from hemloch.model.clock import DAY, TimeControl
from hemloch.model.credentials import Caller, derive_secret, digest, link_safe
from hemloch.model.ending import OPEN, Status
from hemloch.model.log import CloseCause
from hemloch.model.match import Match
from hemloch.model.player import Player
from hemloch.model.ratings import is_no_show, points_for
from hemloch.model.refusal import Refusal
from hemloch.text import link_candidates

MEMBERS: Final = range(3, 65)
SWISS_ROUNDS: Final = range(1, 16)
FINALS: Final = (2, 4)
"""How many of the best may play a final."""
DEFAULT_TIME_CONTROL: Final = TimeControl(days=3)
LONGEST_BREAK: Final = 14 * DAY
"""After this a paced league's next round begins by itself, as its organiser may be gone."""
LATEST_START: Final = 60_000
"""If no server has ended a break this long after its time, that time fell in an outage."""
BREAK_MINUTES: Final = range(61)
NOBODY: Final = "nobody"
"""The winner of a pairing in which neither scores."""


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Withdrawal(StrEnum):
    """Why a member was withdrawn. One who was ABSENT from a match may come back."""

    ORGANISER = auto()
    SELF = auto()
    ADMIN = auto()
    ABSENT = auto()


class DecidedBy(StrEnum):
    PLAYED = auto()
    FORFEIT = auto()
    AWARDED = auto()
    BYE = auto()


class Options(Struct, frozen=True):
    """What every match of the league is set up with. It always has a clock, so none can stall."""

    cards: CardSet
    pace: TimeControl = DEFAULT_TIME_CONTROL  # the stored name of its time control
    backs: tuple[str, ...] = ()
    agendas: bool = False
    rated: bool = False
    public: bool = False


class Member(Struct, frozen=True):
    """`sits_out` is the latest round that they asked to miss. A guest's name is for this league.
    `given_back` is how often their place has been moved by the organiser's link."""

    player_id: str
    name: str
    withdrawn: str | None = None
    sits_out: int | None = None
    is_guest: bool = False
    vacation_until: int | None = None
    given_back: int = 0

    @property
    def is_out(self) -> bool:
        """Withdrawn permanently, and so unable to win."""
        return self.withdrawn not in (None, Withdrawal.ABSENT)


class Pairing(Struct, frozen=True):
    """`orange` and `blue` are players' ids, and orange holds Supremacy first. A bye has no blue.

    `winner` is a seat, `draw` or NOBODY, and None until it is `decided`. In a knockout, `slot`
    is the place of its tie in its round of the bracket, from the top.
    """

    round: int
    orange: str
    blue: str | None
    match_id: str | None = None
    winner: str | None = None
    decided: str | None = None
    slot: int | None = None

    @property
    def is_closed(self) -> bool:
        """Its match was closed or deleted while it ran, through no fault of either player."""
        return (self.winner, self.decided) == (NOBODY, DecidedBy.PLAYED)

    @property
    def is_missed(self) -> bool:
        """It had a match, and neither player came."""
        return bool(self.match_id) and (self.winner, self.decided) == (NOBODY, DecidedBy.FORFEIT)

    @property
    def is_contested(self) -> bool:
        """Its result is neither a bye nor a forfeit, and somebody scored."""
        return self.decided in (DecidedBy.PLAYED, DecidedBy.AWARDED) and self.winner != NOBODY

    def seat_of(self, player_id: str) -> str | None:
        return "orange" if player_id == self.orange else "blue" if player_id == self.blue else None

    def sides(self) -> list[tuple[str, str | None, float]]:
        """Each player, with their rival and their points so far."""
        orange = self.orange, self.blue, points_for("orange", self.winner)
        if not self.blue:
            return [orange]
        return [orange, (self.blue, self.orange, points_for("blue", self.winner))]


class Listing(Struct, frozen=True):
    """What lists need of a league. `round` of its `rounds` have begun."""

    id: str
    name: str
    format: str
    status: str
    round: int
    rounds: int
    at: int


class League(Listing, frozen=True):
    """`members` are in the order of joining, and of seeding once it starts. `invite` is a digest.

    `rev` rises with every change. `due` means that a server must check whether to begin the next
    round or end the league. The limit on new matches can delay that until `held_until`.

    A `paced` league has a break between rounds, which began at `break_since`. The next round begins
    at `break_until`, which the organiser brings forward.

    With a `final`, so many of the best end it with a knockout, whose rounds are among `rounds`.
    """

    organiser: Member
    invite: str
    options: Options
    rev: int = 0
    due: bool = False
    members: tuple[Member, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    held_until: int | None = None
    paced: bool = False
    break_since: int | None = None
    break_until: int | None = None
    final: int | None = None

    @property
    def in_knockout(self) -> bool:
        """A round of its bracket has begun."""
        return bool(self.pairings) and self.pairings[-1].slot is not None

    @property
    def table_rounds(self) -> int:
        """How many of its rounds come before any knockout, once it has started."""
        if self.in_knockout:
            return next(it.round for it in self.pairings if it.slot is not None) - 1
        if self.format == Format.KNOCKOUT:
            return 0
        has_final = self.final and self.status == Status.PLAYING
        return self.rounds - (stages_for(self.final or 1) if has_final else 0)

    @property
    def can_sit_out(self) -> bool:
        """Whether members may miss its next round. One who misses a final gives up their place."""
        is_knockout = self.in_knockout or self.format == Format.KNOCKOUT
        return self.has_rounds_to_come and not is_knockout

    @property
    def takes_latecomers(self) -> bool:
        return self.format == Format.SWISS and self.can_sit_out and self.round < self.table_rounds

    @property
    def has_rounds_to_come(self) -> bool:
        """It is running, and its last round has not begun."""
        return self.status == Status.PLAYING and self.round < self.rounds

    @property
    def announced_start(self) -> int | None:
        """When the organiser has said that the break ends."""
        unannounced = (self.break_since or 0) + LONGEST_BREAK
        return None if self.break_until == unannounced else self.break_until

    def is_ready(self, member: Member) -> bool:
        """Whether they are to play in the next round."""
        return not member.withdrawn and member.sits_out != self.round + 1

    @property
    def undecided(self) -> list[Pairing]:
        return [it for it in self.pairings if not it.winner]

    @property
    def is_abandoned(self) -> bool:
        """Nobody came to any match of its latest round. A knockout goes on without them."""
        latest = (it for it in self.pairings if it.round == self.round and it.match_id)
        return not self.in_knockout and {it.is_missed for it in latest} == {True}

    @property
    def can_be_mended(self) -> bool:
        """Whether an award, or somebody's return, could still give its knockout another match."""
        if self.in_knockout:
            return any(it.is_missed for it in self.pairings if it.round == self.round)
        return bool(self.final) and sum(not it.is_out for it in self.members) > 1

    @property
    def has_played_result(self) -> bool:
        return any(it.decided == DecidedBy.PLAYED and it.is_contested for it in self.pairings)

    @property
    def guests(self) -> list[Member]:
        """Those who can be given their place back."""
        return [it for it in self.members if it.is_guest and not it.is_out and self.status in OPEN]

    def is_due_at(self, at: int) -> bool:
        break_is_over = self.break_until is not None and self.break_until <= at
        return (self.due or break_is_over) and (self.held_until or 0) <= at

    def waits_for_organiser(self, at: int) -> bool:
        """Whether a round that could begin must wait for the end of a break."""
        return self.paced and self.round > 0 and (self.break_until is None or at < self.break_until)

    def break_ended_in_outage(self, at: int) -> bool:
        end = self.paced and self.break_until and max(self.break_until, self.held_until or 0)
        return bool(end) and at > (end or 0) + LATEST_START

    def member(self, player_id: str | None) -> Member | None:
        return next((it for it in self.members if it.player_id == player_id), None)

    def match_of(self, player_id: str) -> str | None:
        """The match that the player is to play now."""
        return next((it.match_id for it in self.undecided if it.seat_of(player_id)), None)

    def is_run_by(self, caller: Caller) -> bool:
        return bool(caller.player and caller.player.id == self.organiser.player_id)

    def accepts_invite(self, invite: str) -> bool:
        return any(hmac.compare_digest(digest(it), self.invite) for it in link_candidates(invite))


def stages_for(players: int) -> int:
    """The rounds that a knockout of so many takes."""
    return (players - 1).bit_length()


def pair(
    number: int, orange: str, blue: str, ready: Sequence[str], slot: int | None = None
) -> Pairing:
    """Whoever is not ready forfeits."""
    if orange in ready and blue in ready:
        return Pairing(number, orange, blue, slot=slot)
    winner = "orange" if orange in ready else "blue" if blue in ready else NOBODY
    return Pairing(number, orange, blue, None, winner, DecidedBy.FORFEIT, slot)


def no_shows(match: Match) -> Sequence[Seat]:
    """The seats that let an ended match time out without a first move."""
    if match.closing and match.closing.cause == CloseCause.UNSTARTED:
        return SEATS
    return [match.entries[-1].seat] if is_no_show(match) else []


def invite_for(organiser: Player, league_id: str) -> str:
    return link_safe(derive_secret(organiser.secret, f"league {league_id}"))


def place_secret(organiser: Player, league: League, member: Member) -> str:
    """For the link that gives a guest their place back. Using it changes it."""
    purpose = f"place {league.id} {member.player_id} {member.given_back}"
    return link_safe(derive_secret(organiser.secret, purpose))


def require_organiser(league: League, caller: Caller) -> None:
    if not league.is_run_by(caller):
        raise Refusal("not-organiser")


def why_not_join(league: League, caller: Caller) -> Refusal | None:
    """What keeps a newcomer out even with an invite, as far as the league itself can tell."""
    if league.status == Status.CLOSED:
        return Refusal("league-over/cancelled")
    if league.status == Status.FINISHED:
        return Refusal("league-over")
    if league.status == Status.PLAYING and not league.takes_latecomers:
        is_swiss = league.format == Format.SWISS
        return Refusal("league-begun/last-round" if is_swiss else "league-begun/format")
    if len(league.members) >= MEMBERS[-1]:
        return Refusal("league-full", most=MEMBERS[-1])
    if league.options.rated and not caller.name:
        return Refusal("no-name/league")
    if caller.is_bot and (league.options.rated or league.status != Status.WAITING):
        return Refusal("no-bots/league")
    return None


def require_running(league: League) -> None:
    if league.status != Status.PLAYING:
        raise Refusal("league-waiting" if league.status == Status.WAITING else "league-over")


def require_status_as_shown(league: League, status: str | None) -> None:
    """Removing a member can be undone before the start but not after it, so a form shown before the
    start must not act after it. `status` is what the form showed, or None without a form.
    """
    if status == Status.WAITING:
        require_waiting(league)


def require_waiting(league: League) -> None:
    if league.status != Status.WAITING:
        raise Refusal("league-over" if league.status == Status.CLOSED else "league-begun")
