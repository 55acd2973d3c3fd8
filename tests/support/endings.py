"""Endings solved by the Python engine alone, as a check on the kernel."""

from math import inf

from msgspec.structs import astuple

from hemloch.engine import apply, result


def final_lead(state):
    """Orange's, with best play. A tie that placed Markers decide is a half."""
    return _minimax(state, -inf, inf, {})


def orange_wins(state):
    return _minimax(state, 0.2, 0.3, {}) > 0.25


def _minimax(state, low, high, known):
    if outcome := result(state):
        lead = outcome.influence["orange"].total - outcome.influence["blue"].total
        return lead or {"orange": 0.5, "draw": 0, "blue": -0.5}[outcome.winner]
    key = astuple(state)[1:], low, high
    if key not in known:
        orange, leads = state.decision.actor == "orange", []
        for step in state.decision.options:
            leads.append(lead := _minimax(apply(state, step), low, high, known))
            low, high = (max(low, lead), high) if orange else (low, min(high, lead))
            if low >= high:
                break
        known[key] = max(leads) if orange else min(leads)
    return known[key]
