"""A newcomer who takes the best forecast on the screen, and otherwise picks at random.

It is offered the table's own picks, one tap at a time, and never looks further than their badges
and notes. So it knows nothing of which Spoil or Minion is good, or of where Markers are at stake.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from benchmarks.uct import whole_move
from hemloch.bots.selfplay import MoveChooser
from hemloch.engine import State, parse
from hemloch.engine.lookahead import apply_alone
from hemloch.engine.seizure import strengths
from hemloch.engine.state import Decision
from hemloch.views.table.buttons import Pick
from hemloch.views.table.picks import choices, is_rivals_marker
from hemloch.views.table.shortcuts import shortcuts

Habit: TypeAlias = Callable[[State], Sequence[str]]
"""Narrows a decision to the options that the player will look at."""


def forecast_player(rng: Random, habits: Sequence[Habit] = ()) -> MoveChooser:
    def step(state: State) -> str:
        if offered := shortcuts(state, secrets=True):
            return offered[0].steps[0]
        for habit in habits:
            state = replace(state, decision=Decision(state.decision.actor, tuple(habit(state))))
        return _best_forecast(state, rng)

    return lambda play: whole_move(play.state, step)


def _best_forecast(state: State, rng: Random) -> str:
    if len(state.decision.options) == 1:
        return state.decision.options[0]
    held = ""
    while True:
        shown = choices(state, held, secrets=True)
        picks = [*shown.lit.values(), *(card.pick for card in shown.menu)]
        picks = picks or [card.pick for card in shown.tray]
        pick = max(picks, key=lambda it: (*_appeal(state, it), rng.random()))
        if pick.field == "steps":
            return pick.value
        held = pick.value


def _appeal(state: State, pick: Pick) -> tuple[int, int, int]:
    """The badge's Influence; then lead, tie or trail; then Schemes less warnings."""
    gain, standing = int(pick.badge.replace("−", "-") or 0), 0
    if pick.field == "steps":
        step = parse(pick.value)
        if step.verb in ("shift", "unmark") and is_rivals_marker(state, step):
            gain = -gain
        if step.minion and step.district:
            district = state.setup.district[step.to_district or step.district]
            own, rival = strengths(apply_alone(state, step.text), state.task.seat_index, district)
            standing = (own > rival) - (own < rival)
    tones = [note.tone for note in pick.notes]
    return gain, standing, tones.count("scheme") - tones.count("warning") - tones.count("idle")
