"""A league's page."""

from typing import Final, NamedTuple

from hemloch.model.credentials import Caller
from hemloch.model.ending import OPEN, Status
from hemloch.model.leagues import knockout
from hemloch.model.leagues.league import NOBODY, DecidedBy, Format, League, Member, Pairing
from hemloch.model.leagues.rounds import finalists
from hemloch.model.leagues.standings import (
    Place,
    before_knockout,
    deciding_tie_breaks,
    standings,
    winners,
)
from hemloch.wording.leagues import points_text


class CrosstableCell(NamedTuple):
    """One member's side of a pairing. `rival` is a row's number; `points` is empty while it runs.

    `tone` is `won`, `drawn`, `lost`, `closed` or `playing`.
    """

    rival: int | None
    points: str
    tone: str
    awarded: bool
    address: str


class PairingView(NamedTuple):
    """A pairing, as its round lists it. It `is_second` if a knockout tie is played again in it."""

    pairing: Pairing
    orange: Member
    blue: Member | None
    points: tuple[str, ...]
    address: str
    has_replay: bool
    can_award: bool
    is_second: bool


class LeagueView(NamedTuple):
    """What is the same for every viewer and language. `latest` has the latest round's pairings, and
    `awarded` those that the organiser decided. `tie_breaks` has the indexes of those to show.
    `knocked_out` has the ids of those who have no place in the bracket, or have lost it. In a
    break before a knockout round, `up_next` has those who are to be in it. `on_vacation` has those
    whose vacation can hold up the league.
    """

    swiss: bool
    places: list[Place]
    tie_breaks: tuple[int, ...]
    winners: list[Member]
    crosstable: list[list[CrosstableCell | None]]
    latest: list[PairingView]
    awarded: list[PairingView]
    has_closed: bool
    table_rounds: int
    bracket: knockout.Bracket | None
    knocked_out: set[str]
    up_next: list[Member]
    on_vacation: list[Member]


class Role(NamedTuple):
    """What one viewer is to a league: a member, its organiser, both or neither."""

    you: Member | None = None
    is_organiser: bool = False

    def plays_in(self, pairing: Pairing) -> bool:
        return bool(self.you and pairing.seat_of(self.you.player_id))


NO_ROLE: Final = Role()


def role_of(league: League, caller: Caller) -> Role:
    if not caller.player:
        return NO_ROLE
    return Role(league.member(caller.player.id), league.is_run_by(caller))


def _has_replay(pairing: Pairing) -> bool:
    return pairing.decided == DecidedBy.PLAYED and pairing.winner != NOBODY


def pairing_address(pairing: Pairing) -> str:
    return f"/m/{pairing.match_id}{'/replay' * _has_replay(pairing)}" if pairing.match_id else ""


def pairing_view(league: League, pairing: Pairing) -> PairingView:
    orange, blue = league.member(pairing.orange), league.member(pairing.blue)
    assert orange
    points = tuple(points_text(it) if pairing.winner else "" for *_, it in pairing.sides())
    can_award = not knockout.why_not_award(league, pairing)
    is_second = pairing.slot is not None and pairing != next(
        it for it in league.pairings if (it.round, it.slot) == (pairing.round, pairing.slot)
    )
    match = pairing_address(pairing), _has_replay(pairing)
    return PairingView(pairing, orange, blue, points, *match, can_award, is_second)


def round_view(league: League, number: int) -> list[PairingView]:
    return [pairing_view(league, it) for it in league.pairings if it.round == number]


def crosstable(league: League) -> list[list[CrosstableCell | None]]:
    """Each member's row has a cell for each rival, or in a Swiss for each round. The rows keep
    the order of seeding, so that a result changes two cells and moves none."""
    swiss = league.format == Format.SWISS
    row = {it.player_id: n for n, it in enumerate(league.members)}
    width = league.rounds if swiss else len(row)
    cells: list[list[CrosstableCell | None]] = [[None] * width for _ in row]
    labels = {1: ("1", "won"), 0.5: ("½", "drawn"), 0: ("0", "lost")}
    for pairing in league.pairings:
        facts = pairing.decided == DecidedBy.AWARDED, pairing_address(pairing)
        for player, rival, points in pairing.sides():
            if rival or swiss:
                shown = labels[points] if pairing.winner else ("", "playing")
                shown = ("–", "closed") if pairing.is_closed else shown
                column = pairing.round - 1 if swiss else row[rival or ""]
                rival_number = row[rival] + 1 if rival else None
                cells[row[player]][column] = CrosstableCell(rival_number, *shown, *facts)
    return cells


def _up_next(league: League, bracket: knockout.Bracket | None) -> list[Member]:
    if not league.break_since or league.round < league.table_rounds:
        return []
    if not bracket:
        return finalists(league)
    through = (
        league.member(it.winner) for it in bracket.stages[league.round - bracket.first_round]
    )
    return [it for it in through if it and not it.is_out]


def league_view(league: League) -> LeagueView:
    places, table = standings(league), before_knockout(league)
    bracket = knockout.bracket(league) if league.in_knockout else None
    out = {it.member.player_id for it in places if bracket and it.reached <= len(bracket.stages)}
    waited_for = league.members if league.options.pace.days and league.status in OPEN else ()
    return LeagueView(
        league.format == Format.SWISS,
        places,
        tuple(deciding_tie_breaks(places)),
        winners(league, places) if league.status == Status.FINISHED else [],
        crosstable(table) if table.round else [],
        round_view(league, league.round),
        [pairing_view(league, it) for it in league.pairings if it.decided == DecidedBy.AWARDED],
        any(it.is_closed for it in table.pairings),
        league.table_rounds,
        bracket,
        out,
        _up_next(league, bracket),
        [it for it in waited_for if it.vacation_until and not (it.is_out or it.player_id in out)],
    )
