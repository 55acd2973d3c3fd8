"""A whole move in a few words, and why one move beats another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from hemloch.bots.analysis import Judgement
from hemloch.bots.contrasts import Fact, contrasts
from hemloch.bots.lines import after
from hemloch.engine import State, Step, parse
from hemloch.wording.cards import kind_name
from hemloch.wording.gains import contest_text
from hemloch.wording.language import (
    N_,
    Formatters,
    _,
    card_name,
    join_list,
    ngettext,
    number,
    translate,
)
from hemloch.wording.steps import placeholders
from hemloch.wording.viewer import colour_name

# None has a subject, so each fits either seat's move, and none reads as an order.
_STEPS: Final = {
    "play": N_("{kind} to {district}"),
    "deploy": N_("{kind} deployed to {district}"),
    "recruit": N_("{kind} recruited"),
    "withdraw": N_("{kind} withdrawn from {district}"),
    "move": N_("{kinds} moved from {district} to {to_district}"),
    "discard": N_("{kinds} discarded from {district}"),
    "take": N_("{kind} taken"),
    "steal": N_("{kind} taken from the rival"),
    "ready": N_("{kind} turned face up"),
    "shift": N_("Marker shifted from {space} to {to_space} in {district}"),
    "unmark": N_("Marker removed from {space} in {district}"),
    "swap": N_("{kind} swapped for the rival {other} in {district}"),
    "use": N_("{kind} used"),
    "pass": N_("Pass"),
}
_FACTS: Final = {
    "gains": N_("gains {count} Influence on the rival"),
    "gains-nothing": N_("gains nothing on the rival"),
    "loses": N_("loses {count} Influence against the rival"),
    "agenda": N_("scores {count} for the Agenda"),
    "no-agenda": N_("scores nothing for the Agenda"),
    "leads": N_("leads in {district} ({contest})"),
    "ties": N_("ties in {district} ({contest})"),
    "trails": N_("trails in {district} ({contest})"),
    "seizes": N_("seizes {district} ({contest})"),
    "is-seized": N_("loses {district} ({contest})"),
    "begins-week": N_("begins Week 2 at {contest} in {district}"),
    "own-leader": N_("has a Leader in {district}"),
    "no-leader": N_("leaves {district} without a Leader"),
    "rival-leader": N_("leaves the rival a Leader in {district}"),
}
_AT_ONCE: Final = N_("The better move {better}, while the move played {played}.")
_IN_THE_END: Final = N_("In the end the better move {better}, while the move played {played}.")
_WITH_THE_SAME_REPLY: Final = {
    "after-reply": N_(
        "After the reply “{reply}” the better move {better}, while the move played {played}."
    ),
    "in-the-end": N_(
        "With good play to the end of the Night the better move {better},"
        " while the move played {played}."
    ),
}
_WITH_REPLY: Final = {
    "after-reply": N_(
        "The move played allows “{reply}”, after which it {played}."
        " Against the best reply, the better move {better}."
    ),
    "in-the-end": N_(
        "The move played allows “{reply}”."
        " With good play to the end of the Night it {played}, while the better move {better}."
    ),
}


def move_text(before: State, steps: Sequence[str]) -> str:
    """A move of the seat to act, with no full stop: "Wax Seal: Ghoul to The Spires"."""
    if not steps:
        return ""
    runs = [list(run) for _key, run in groupby(map(parse, steps), _run_key)]
    first, *others = [_run_text(before, run) for run in runs]
    verb = runs[0][0].verb
    if verb != "spoil":  # a card's name stays as it was typed
        first = first[0].upper() + first[1:]
    if others and verb in ("spoil", "use"):
        return f"{first}: {', '.join(others)}"
    return ", ".join([first, *others])


def reason_text(before: State, judgement: Judgement) -> str:
    """Why the best move beats the tried one, in whole sentences. It is empty if it does not."""
    if not judgement.cost:
        return ""
    best, tried = judgement.best, judgement.tried
    if not (found := contrasts(before, best, tried)):
        return _difference_text(before, judgement)
    when, outcome = found[0].when, after(before, tried.steps)
    told = found[:1] + [it for it in found[1:2] if it.adds_to(found[0])]
    better = join_list(_clause(it.better) for it in told)
    played = join_list(_played_clause(it.played) for it in told)
    if when == "at-once":
        return _(_AT_ONCE, better=better, played=played)
    if not tried.reply or outcome.at_weeks_end:
        return _(_IN_THE_END, better=better, played=played)
    # A move cannot be blamed for allowing a reply that the better move allows too.
    messages = _WITH_THE_SAME_REPLY if tried.reply == best.reply else _WITH_REPLY
    return _(messages[when], reply=move_text(outcome, tried.reply), better=better, played=played)


def _run_key(step: Step) -> object:
    """Neighbouring steps with an equal key are told as one."""
    return (step.verb, step.seat, step.district) if step.verb in ("mark", "discard") else object()


def _run_text(before: State, run: list[Step]) -> str:
    step = run[0]
    names = placeholders(before.setup, step)
    if step.verb == "spoil":
        return names["spoil"]
    if step.verb == "mark":
        return ngettext(
            "Marker on {spaces} in {district}",
            "Markers on {spaces} in {district}",
            len(run),
            spaces=join_list(it.space for it in run),
            **names,
        )
    kinds = [kind_name(it.minion) for it in run if it.minion]
    # In a reply, "rival" would mean the reader's own card, so its owner goes by colour.
    if step.seat and step.seat != before.seat_to_act:
        kinds = [_("{colour}’s {kind}", colour=colour_name(step.seat), kind=it) for it in kinds]
    return _(_STEPS[step.verb], kinds=join_list(kinds), **names)


def _clause(fact: Fact, with_stake: bool = True) -> str:
    formatters: Formatters = {
        "district": card_name,
        "contest": lambda it: contest_text(it if with_stake else (it[0], it[1], 0)),
    }
    return translate(_FACTS[fact.code], fact.details, formatters)


def _played_clause(fact: Fact) -> str:
    if fact.code == "ties" and fact.details["contest"][0] == 0:
        return _("leaves {district} empty", district=card_name(fact.details["district"]))
    return _clause(fact, with_stake=False)


def _difference_text(before: State, judgement: Judgement) -> str:
    """For a gain that lies in later Nights, all that can be told is where the moves differ."""
    best, tried = judgement.best.steps, judgement.tried.steps
    parts = _without(best, tried), _without(tried, best)
    better, played = (move_text(before, it) for it in (parts if all(parts) else (best, tried)))
    return _(
        "The computer expects {count} more Influence in the long run"
        " from “{better}” than from “{played}”.",
        count=number(judgement.cost),
        better=better,
        played=played,
    )


def _without(steps: Iterable[str], others: Iterable[str]) -> Sequence[str]:
    return list((Counter(steps) - Counter(others)).elements())
