"""A league's formats, tie-breaks and results, in words."""

from typing import Final

from hemloch.model.leagues.knockout import bracket
from hemloch.model.leagues.league import NOBODY, DecidedBy, Format, League, Pairing, Withdrawal
from hemloch.model.leagues.standings import TieBreak
from hemloch.wording.language import N_, _

_FORMATS: Final[dict[str, str]] = {
    Format.ROUND_ROBIN: N_("Round robin"),
    Format.SWISS: N_("Swiss"),
    Format.KNOCKOUT: N_("Knockout"),
}
_STAGES: Final = {1: N_("Final"), 2: N_("Semi-finals"), 4: N_("Quarter-finals")}
_TIE_BREAKS: Final = {
    TieBreak.HEAD_TO_HEAD: (
        N_("Head to head"),
        N_("Points won against those who have the same points."),
    ),
    TieBreak.BUCHHOLZ: (N_("Buchholz"), N_("The points of everyone you have met.")),
    TieBreak.SONNEBORN_BERGER: (
        N_("Sonneborn–Berger"),
        N_("The points of everyone you beat, and half of those you drew with."),
    ),
    TieBreak.WINS: (N_("Wins"), N_("How many rounds you won, played or not.")),
}
_WITHDRAWALS: Final[dict[str, str]] = {
    Withdrawal.ORGANISER: N_("Withdrawn by the organiser"),
    Withdrawal.SELF: N_("Left the league"),
    Withdrawal.ADMIN: N_("Withdrawn by the admin"),
    Withdrawal.ABSENT: N_("Absent"),
}


def format_name(format_: str) -> str:
    return _(_FORMATS[format_])


def stage_name(ties: int) -> str:
    """Of a knockout's round with so many ties."""
    return _(_STAGES[ties]) if ties in _STAGES else _("Last {count}", count=2 * ties)


def round_name(league: League, number: int) -> str:
    if number <= league.table_rounds:
        return _("Round {round}", round=number)
    stages = len(bracket(league).stages) if league.in_knockout else 0
    last = league.table_rounds + stages if stages else league.rounds
    return stage_name(2 ** max(0, last - number))


def tie_break_text(tie_break: TieBreak) -> tuple[str, str]:
    """Its name, and what it counts."""
    name, counts = _TIE_BREAKS[tie_break]
    return _(name), _(counts)


def withdrawal_text(by: str | None) -> str:
    return _(_WITHDRAWALS[by]) if by else ""


def result_note(pairing: Pairing) -> str:
    """What is to be said of a result that was not played out."""
    if pairing.decided == DecidedBy.AWARDED:
        return _("Awarded by the organiser")
    if pairing.decided == DecidedBy.FORFEIT:
        return _("Both forfeited") if pairing.winner == NOBODY else _("By forfeit")
    return _("Closed with no result") if pairing.is_closed else ""


def points_text(points: float) -> str:
    """Points come in halves, and a tie-break in quarters."""
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole if whole or not quarters else ''}{('', '¼', '½', '¾')[quarters]}"


def sheet_headings(tie_breaks: tuple[TieBreak, ...], in_knockout: bool) -> list[str]:
    names = [tie_break_text(it)[0] for it in tie_breaks] + [_("Went out in")] * in_knockout
    return [_("Name"), _("Rank"), _("Points"), _("Won"), _("Drawn"), _("Lost"), *names, _("Note")]
