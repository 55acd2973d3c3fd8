"""A whole move in a few words, and why one move beats another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from typing import Final

from hemloch.bots.analysis import Judgement
from hemloch.bots.contrasts import Fact, explanation, tells_most
from hemloch.bots.lines import after
from hemloch.engine import BySeat, Playthrough, State, Step, parse
from hemloch.engine.events import StepTaken, SupportEarned
from hemloch.engine.seats import as_seat
from hemloch.engine.setup import NIGHTS_IN_A_WEEK
from hemloch.wording.cards import amount, kind_name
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
_COMPARISONS: Final = {
    "at-once": N_("The better move {better}, while the move played {played}."),
    "same-reply": N_(
        "After the reply “{reply}” the better move {better}, while the move played {played}."
    ),
    "after-reply": N_(
        "After the best reply to each, the better move {better}, while the move played {played}."
    ),
    "in-the-end": N_(
        "By the end of the Night the better move {better}, while the move played {played}."
    ),
    "weeks-end": N_(
        "By the end of the Week the better move {better}, while the move played {played}."
    ),
}
_COLOURS: Final = BySeat("", "")


def move_text(before: State, steps: Sequence[str], names: BySeat[str] = _COLOURS) -> str:
    """A move of the seat to act, with what it is forced to do and gain, and with no full stop."""
    taken, support = [], 0
    events = chain.from_iterable(Playthrough(before).after(steps).events)
    for it in events:
        if isinstance(it, StepTaken) and it.actor == before.seat_to_act:
            taken += [it.step.text] * (not it.forced or it.step.verb not in ("pass", "spoil"))
        elif isinstance(it, SupportEarned) and it.seat == before.seat_to_act:
            support += it.gained
    gained = [_("{amount} gained", amount=amount("support", support))] * bool(support)
    return ", ".join([steps_text(before, taken, names), *gained])


def steps_text(before: State, steps: Sequence[str], names: BySeat[str] = _COLOURS) -> str:
    """Just these steps: "Wax Seal: Ghoul to The Spires". A seat with no name goes by colour."""
    if not steps:
        return ""
    runs = [list(run) for _key, run in groupby(map(parse, steps), _run_key)]
    first, *others = [_run_text(before, run, names) for run in runs]
    verb = runs[0][0].verb
    if verb != "spoil":  # a card's name stays as it was typed
        first = first[0].upper() + first[1:]
    if others and verb in ("spoil", "use"):
        return f"{first}: {', '.join(others)}"
    return ", ".join([first, *others])


def reason_text(before: State, judgement: Judgement, names: BySeat[str] = _COLOURS) -> str:
    """Why the best move beats the tried one, in whole sentences. It is empty if it does not."""
    if not judgement.cost:
        return ""
    best, tried = judgement.best, judgement.tried
    if not (told := explanation(before, best, tried)):
        return _difference_text(before, judgement, names)
    when: str = told[0].when
    outcome, districts = after(before, tried.steps), {it.district for it in told} - {""}
    has_reply = when != "at-once" and tried.reply and not outcome.at_weeks_end
    reply, sentences = move_text(outcome, tried.reply, names) if has_reply else "", []
    touched = {it for step in map(parse, tried.reply) for it in (step.district, step.to_district)}
    # A reply is blamed only if the better move prevents it, and if it bears on what is compared.
    if reply and tried.reply != best.reply and (districts & touched or not districts):
        sentences.append(_("The move played allows “{reply}”.", reply=reply))
    if when == "after-reply" and reply and tried.reply == best.reply:
        when = "same-reply"
    elif when == "in-the-end" and len(before.nights) % NIGHTS_IN_A_WEEK == 0:
        when = "weeks-end"
    better = join_list(_clause(it.better) for it in told)
    played = join_list(_played_clause(it.played) for it in told)
    sentences.append(_(_COMPARISONS[when], reply=reply, better=better, played=played))
    if not tells_most(told, judgement.cost) or (when == "weeks-end" and not districts):
        sentences.append(_difference_text(before, judgement, names))
    return " ".join(sentences)


def _run_key(step: Step) -> object:
    """Neighbouring steps with an equal key are told as one."""
    return (step.verb, step.seat, step.district) if step.verb in ("mark", "discard") else object()


def _run_text(before: State, run: list[Step], owners: BySeat[str]) -> str:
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
    # In a reply, "rival" would mean the reader's own card, so its owner is named.
    if step.seat and step.seat != before.seat_to_act:
        owner = owners[as_seat(step.seat)] or colour_name(step.seat)
        kinds = [_("{name}’s {kind}", name=owner, kind=it) for it in kinds]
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


def _difference_text(before: State, judgement: Judgement, names: BySeat[str]) -> str:
    """For a gain that lies in later Nights, all that can be told is where the moves differ."""
    best, tried = judgement.best.steps, judgement.tried.steps
    parts = _without(best, tried), _without(tried, best)
    parts = parts if all(parts) else (best, tried)
    better, played = (steps_text(before, it, names) for it in parts)
    return _(
        "The computer expects {count} more Influence in the long run"
        " from “{better}” than from “{played}”.",
        count=number(judgement.cost),
        better=better,
        played=played,
    )


def _without(steps: Iterable[str], others: Iterable[str]) -> Sequence[str]:
    return list((Counter(steps) - Counter(others)).elements())
