"""What a move gains, in one sentence."""

from collections.abc import Sequence
from typing import Final

from hemloch.bots.gains import Gain, gains_of
from hemloch.engine import State, parse
from hemloch.wording.cards import amount
from hemloch.wording.language import N_, Formatters, _, card_name, translate
from hemloch.wording.picks import step_label

_MAX_GAINS: Final = 3
_CLAUSES: Final = {
    "influence": N_("gains {count} Influence ({changes})"),
    "rival-loses": N_("costs your rival {count} Influence"),
    "scheme": N_("triggers the Scheme of {district}"),
    "rival-leader": N_("removes the rival Leader from {district}"),
    "takes-lead": N_("takes the lead in {district} ({contest})"),
    "takes-lead-with-leader": N_("takes the lead in {district} with a Leader ({contest})"),
    "extends-lead": N_("strengthens your lead in {district} ({contest})"),
    "extends-lead-with-leader": N_("strengthens your lead in {district} with a Leader ({contest})"),
    "draws-level": N_("draws level in {district} ({contest})"),
    "draws-level-with-leader": N_("draws level in {district} with a Leader ({contest})"),
    "narrows-gap": N_("narrows the gap in {district} ({contest})"),
    "narrows-gap-with-leader": N_("narrows the gap in {district} with a Leader ({contest})"),
}
_QUIET: Final = {
    "pass": N_("This spends nothing, and keeps your cards and Items for their Influence."),
    "discard": N_("This keeps the cards that should matter most in the Nights to come."),
}
_NO_GAIN: Final = N_("This gains nothing at once, but gives up the least for the turns to come.")


def gains_text(before: State, steps: Sequence[str]) -> str:
    clauses = [_clause(gain) for gain in gains_of(before, steps)[:_MAX_GAINS]]
    if len(clauses) > 1:
        return _("This {gains}, and {last}.", gains=", ".join(clauses[:-1]), last=clauses[-1])
    if clauses:
        return _("This {gain}.", gain=clauses[0])
    quiet = _QUIET.get(parse(steps[0]).verb, _NO_GAIN)
    return _(quiet)


def hint_text(before: State, steps: Sequence[str]) -> str:
    seat = before.seat_to_act
    move = " ".join(f"{step_label(before.setup, parse(step), seat)}." for step in steps)
    return _("Hint: {move} {gains}", move=move, gains=gains_text(before, steps))


def _clause(gain: Gain) -> str:
    formatters: Formatters = {"changes": _changes, "contest": contest_text, "district": card_name}
    return translate(_CLAUSES[gain.code], gain.details, formatters)


def _changes(changes: dict[str, int]) -> str:
    more = [
        _("the most Items") if thing == "most-items" else amount(thing, count)
        for thing, count in changes.items()
        if count > 0
    ]
    less = [_("less {amount}", amount=amount(it, -n)) for it, n in changes.items() if n < 0]
    return ", ".join(more + less) or _("Markers joined")


def contest_text(figures: tuple[int, int, int]) -> str:
    own, rival, markers = figures
    message = N_("{own} to {rival}, for {markers}") if markers else N_("{own} to {rival}")
    return _(message, own=own, rival=rival, markers=amount("marker", markers))
