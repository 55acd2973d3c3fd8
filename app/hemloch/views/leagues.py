"""A league's page, and its standings as a spreadsheet."""

import csv
import io
import re
from typing import Final, NamedTuple

from hemloch.model.credentials import Caller
from hemloch.model.league.league import NOBODY, Decided, Format, League, Member, Pairing
from hemloch.model.league.standings import TIE_BREAKS, Place, standings
from hemloch.wording.leagues import points_text, sheet_headings, tie_break_text, withdrawal_text

_NO_TEXT: Final = re.compile(
    r"[\W\d_].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d.*",
    re.IGNORECASE,
)
"""What a spreadsheet may take for a formula, a number, a truth value or a date."""


class Cell(NamedTuple):
    """One member's side of a pairing. `rival` is a row's number; `points` is empty while it runs.

    `tone` is `won`, `drawn`, `lost` or `playing`.
    """

    rival: int | None
    points: str
    tone: str
    awarded: bool
    address: str


class PairingView(NamedTuple):
    """A pairing, as its round lists it."""

    pairing: Pairing
    orange: Member
    blue: Member | None
    points: list[str]
    address: str
    replays: bool
    yours: bool


class LeagueView(NamedTuple):
    """`pairings` are those of the round `shown`, and `awarded` all that the organiser decided."""

    league: League
    you: Member | None
    runs: bool
    own_match: str | None
    places: list[Place]
    tie_breaks: list[tuple[str, str]]
    shown: int
    pairings: list[PairingView]
    awarded: list[PairingView]


def _replays(pairing: Pairing) -> bool:
    return pairing.decided == Decided.PLAYED and pairing.winner != NOBODY


def _address(pairing: Pairing) -> str:
    return f"/m/{pairing.match_id}{'/replay' * _replays(pairing)}" if pairing.match_id else ""


def pairing_view(league: League, pairing: Pairing, you: str = "") -> PairingView:
    orange, blue = league.member(pairing.orange), league.member(pairing.blue)
    assert orange
    points = [points_text(it) if pairing.winner else "" for *_, it in pairing.sides()]
    return PairingView(
        pairing,
        orange,
        blue,
        points,
        _address(pairing),
        _replays(pairing),
        bool(pairing.seat_of(you)),
    )


def cross_table(league: League, places: list[Place]) -> list[list[Cell | None]]:
    """Each place's row has a cell for each rival, or in a Swiss for each round."""
    swiss, row = (
        league.format == Format.SWISS,
        {it.member.player_id: n for n, it in enumerate(places)},
    )
    cells: list[list[Cell | None]] = [[None] * (league.round if swiss else len(row)) for _ in row]
    told = {1: ("1", "won"), 0.5: ("½", "drawn"), 0: ("0", "lost")}
    for pairing in league.pairings:
        facts = pairing.decided == Decided.AWARDED, _address(pairing)
        for player, rival, points in pairing.sides():
            if rival or swiss:
                shown = told[points] if pairing.winner else ("", "playing")
                column = pairing.round - 1 if swiss else row[rival or ""]
                cells[row[player]][column] = Cell(row[rival] + 1 if rival else None, *shown, *facts)
    return cells


def league_view(league: League, caller: Caller, round_: int | None = None) -> LeagueView:
    """The latest round is shown, unless another that has begun is asked for."""
    you, places = caller.player.id if caller.player else "", standings(league)
    shown = round_ if round_ and 1 <= round_ <= league.round else league.round
    pairings = [pairing_view(league, it, you) for it in league.pairings if it.round == shown]
    return LeagueView(
        league,
        league.member(you),
        league.is_run_by(caller),
        league.match_of(you),
        places,
        [tie_break_text(it) for it in TIE_BREAKS[league.format]],
        shown,
        sorted(pairings, key=lambda it: not it.yours),
        [pairing_view(league, it) for it in league.pairings if it.decided == Decided.AWARDED],
    )


def standings_sheet(league: League) -> str:
    """CSV, with the mark that tells Excel it is UTF-8. The name comes first and in quotes, so that
    it stays one cell even where `;` parts them."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(sheet_headings(TIE_BREAKS[league.format]))
    for rank, member, points, won, drawn, lost, tie_breaks in standings(league):
        name = "'" * bool(_NO_TEXT.fullmatch(member.name)) + member.name
        figures = [
            int(it) if it == int(it) else it for it in (rank, points, won, drawn, lost, *tie_breaks)
        ]
        writer.writerow([name, *figures, withdrawal_text(member.withdrawn)])
    return "\ufeff" + sheet.getvalue()
