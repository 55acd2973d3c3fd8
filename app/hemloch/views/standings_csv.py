"""A league's standings as a file for a spreadsheet."""

import csv
import io
import re
from decimal import Decimal
from functools import cache
from typing import Final

from babel import Locale
from babel.numbers import get_decimal_symbol

from hemloch.model.leagues.knockout import bracket
from hemloch.model.leagues.league import League
from hemloch.model.leagues.standings import TIE_BREAKS, standings
from hemloch.text import ENGLISH, search_form
from hemloch.wording.leagues import sheet_headings, stage_name, withdrawal_text
from hemloch.wording.viewer import shown_name

_FORMULA: Final = re.compile(r"\s*[=+\-@']")
_VALUE: Final = re.compile(
    r"[\s(.,$€£]*\d[\d\s.,:/%()$€£-]*(e[+-]?\d+|[ap]\.?m\.?)?|#(n/?[av]|.*[!?])"
    r"|true|false|wahr|falsch|verdadero|falso"
)
_AROUND_A_MONTH: Final = "0123456789 .,/-"
_SEMICOLON_DESPITE_A_POINT: Final = ("CH", "LI")


class _DecimalComma(Decimal):
    """It is still a number to the writer, which therefore leaves it unquoted."""

    def __str__(self) -> str:
        return super().__str__().replace(".", ",")


def standings_csv(league: League, locale: Locale = ENGLISH) -> str:
    """CSV as that locale's spreadsheets read it, with the mark that tells Excel it is UTF-8.

    The name comes first and in quotes, so that it stays one cell under any other separator too.
    """
    comma = get_decimal_symbol(locale) == ","
    delimiter = ";" if comma or locale.territory in _SEMICOLON_DESPITE_A_POINT else ","
    figure = _DecimalComma if comma else Decimal
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(sheet_headings(TIE_BREAKS[league.format], league.in_knockout))
    stages = bracket(league).stages if league.in_knockout else []
    exits = {number: stage_name(len(ties)) for number, ties in enumerate(stages, 1)}
    for rank, member, points, won, drawn, lost, tie_breaks, reached in standings(league):
        name = "'" * _is_misread(member.name, locale) + shown_name(member.name)
        figures = map(figure, (rank, points, won, drawn, lost, *tie_breaks))
        went_out = [exits.get(reached, "")] * league.in_knockout
        writer.writerow([name, *figures, *went_out, withdrawal_text(member.withdrawn)])
    return "\ufeff" + sheet.getvalue()


def _is_misread(name: str, locale: Locale) -> bool:
    """Whether a spreadsheet would take it for a formula, a number, a date or a truth value."""
    plain = search_form(name)
    dated = re.search(r"\d", plain) and plain.strip(_AROUND_A_MONTH) in _months(locale.language)
    return bool(dated or _FORMULA.match(plain) or _VALUE.fullmatch(plain))


@cache
def _months(language: str) -> set[str]:
    """Whole and short, in that language and in English."""
    locales, widths = (ENGLISH, Locale(language)), ("wide", "abbreviated")
    tables = [locale.months["format"][width] for locale in locales for width in widths]
    names = [name for table in tables for name in table.values()]
    return {search_form(it).rstrip(".") for name in names for it in (name, name[:3])}
