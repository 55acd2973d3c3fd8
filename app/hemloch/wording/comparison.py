"""What a comparison of two card sets says."""

from typing import Final

from babel.numbers import format_decimal, format_percent

from hemloch.bots.counterparts import Counterpart, Likeness
from hemloch.wording.language import N_, _, card_name, current_language, ngettext

_HEADINGS: Final = {
    "first_player_wins": N_("Whoever starts wins"),
    "score": N_("A player’s final Influence"),
    "margin": N_("The winning margin"),
    "picked_first": N_("Spoils picked first"),
    "spoil_used": N_("Spoils used at all"),
    "item_used": N_("Uses of an Item in a match"),
    "scheme_triggered": N_("Uses of a Scheme in a match"),
    "holder_wins": N_("An Agenda’s holder wins"),
    "goal_met": N_("Goals met"),
}
# For a figure that fell, and for one that rose.
_FINDINGS: Final = {
    "first_player_wins": (
        N_("Whoever starts wins less often."),
        N_("Whoever starts wins more often."),
    ),
    "score": (N_("Scores are lower."), N_("Scores are higher.")),
    "margin": (N_("Matches are closer."), N_("Matches are less close.")),
    "picked_first": (
        N_("{card} is picked first less often."),
        N_("{card} is picked first more often."),
    ),
    "spoil_used": (N_("{card} is used less often."), N_("{card} is used more often.")),
    "item_used": (N_("{card} is used less often."), N_("{card} is used more often.")),
    "scheme_triggered": (
        N_("{card}: its Scheme is used less often."),
        N_("{card}: its Scheme is used more often."),
    ),
    "holder_wins": (
        N_("{card}: its holder wins less often."),
        N_("{card}: its holder wins more often."),
    ),
    "goal_met": (
        N_("{card}. This goal is met less often."),
        N_("{card}. This goal is met more often."),
    ),
}
_OF_ITS_NIGHTS: Final = N_("{before} → {after} of its Nights")
_TIMES_A_MATCH: Final = N_("{before} → {after} times a match")
_INFLUENCE: Final = N_("{before} → {after} Influence")
_OF_MATCHES: Final = N_("{before} → {after} of matches")
_UNITS: Final = {
    "first_player_wins": _OF_MATCHES,
    "score": _INFLUENCE,
    "margin": _INFLUENCE,
    "picked_first": _OF_ITS_NIGHTS,
    "spoil_used": _OF_ITS_NIGHTS,
    "item_used": _TIMES_A_MATCH,
    "scheme_triggered": _TIMES_A_MATCH,
    "holder_wins": _OF_MATCHES,
    "goal_met": _OF_MATCHES,
}
_CHANGES: Final = {
    Likeness.RENAMED: N_("Renamed: {former}, now {card}"),
    Likeness.CHANGED: N_("Changed: {card}"),
    Likeness.NEW: N_("New: {card}, dealt in place of {former} and compared with it"),
}


def figure_heading(kind: str) -> str:
    return _(_HEADINGS[kind])


def figure_text(value: float, is_share: bool) -> str:
    locale = current_language().locale
    if is_share:
        pattern = locale.percent_formats[None].pattern.replace("0", "0.0")
        return format_percent(round(value, 3), pattern, locale)
    return format_decimal(value, "0.00", locale)


def before_and_after_text(kind: str, before: str, after: str) -> str:
    return _(_UNITS[kind], before=before, after=after)


def gap_text(gap: float, is_share: bool) -> str:
    """With its sign, and for a share in percentage points."""
    size, pattern = (round(100 * gap, 1), "0.0") if is_share else (round(gap, 2), "0.00")
    sign = "+" if size > 0 else "−" if size else ""
    return sign + format_decimal(abs(size), pattern, current_language().locale)


def finding_text(kind: str, card: str, rose: bool) -> str:
    return _(_FINDINGS[kind][rose], card=card)


def counterpart_label(pair: Counterpart) -> str:
    if pair.likeness != Likeness.NEW:
        return card_name(pair.name)
    return _(
        "{card} (in place of {former})", card=card_name(pair.name), former=card_name(pair.former)
    )


def change_text(pair: Counterpart) -> str:
    return _(_CHANGES[pair.likeness], card=card_name(pair.name), former=card_name(pair.former))


def supply_change_text() -> str:
    return _("Changed: the supply")


def verdict_text(same_rules: bool, figures: int, clear: int) -> str:
    if same_rules:
        return _("The two sets have the same rules, so they play alike.")
    if not figures:
        return _("Too few deals were played to compare anything.")
    if not clear:
        return _("No difference is clear. There may still be one, as large as its interval allows.")
    return ngettext(
        "{clear} of the {figures} figures clearly differs.",
        "{clear} of the {figures} figures clearly differ.",
        clear,
        clear=clear,
        figures=figures,
    )
