"""The lead that orange can expect at the end of the match, in Influence."""

from collections.abc import Mapping, Sequence
from math import tanh
from typing import Final, TypeAlias

from hemloch.bots import features, goals
from hemloch.bots.features import SCORE, Features, hunts_leaders, overflow
from hemloch.bots.moment import Moment, moment_of
from hemloch.bots.weights import SPREADS, WEIGHTS
from hemloch.engine import State
from hemloch.engine.influence import influence
from hemloch.engine.mutable import MutableState
from hemloch.engine.night import turn_of
from hemloch.engine.state import Cards

Weights: TypeAlias = Mapping[str, Sequence[float]]
"""For each feature, its weight at each stage of the match."""

_OVERFLOW: Final = "overflow"
_GOALS: Final = "goals"
_TIE_BREAK: Final = 0.5
_LAST_SEIZURES_SPREAD: Final = 0.4


class Evaluation:
    """Values the positions that can follow `state` before the next Night card is drawn."""

    def __init__(self, state: State, weights: Weights = WEIGHTS) -> None:
        self._state, self._weights = state, weights
        self._hopes = goals.hopes_in(state)
        self._scales: dict[int, _Scales] = {}

    def value(self, state: MutableState) -> float:
        if state.decision.actor is None:
            return self._final(state.freeze())
        turn = turn_of(state)
        scales = self._scales.get(turn)
        if scales is None:
            scales = _Scales(moment_of(self._state, turn), self._weights, self._hopes)
            self._scales[turn] = scales
        return scales.weigh(state)

    def _final(self, state: State) -> float:
        orange, blue = (influence(state, seat, with_agenda=False).total for seat in (0, 1))
        placed = state.placed(0) - state.placed(1)
        tie_break = _TIE_BREAK * ((placed > 0) - (placed < 0))
        return orange - blue + goals.fulfilled(self._hopes, state) + tie_break


class _Scales:
    """One moment's weights. A step changes little, so each part's value is remembered."""

    def __init__(self, moment: Moment, weights: Weights, hopes: goals.Hopes) -> None:
        self._moment, self._hopes = moment, hopes
        self._weights = {name: row[moment.stage] for name, row in weights.items()} | {SCORE: 1}
        self._overflow = self._weights.get(_OVERFLOW, 0)
        self._goals = self._weights.get(_GOALS, 0)
        self._districts: dict[object, tuple[float, float, float]] = {}
        self._holdings: dict[object, tuple[float, tuple[bool, bool]]] = {}
        self._spoils: dict[Cards, float] = {}

    def _total(self, found: Features) -> float:
        weight = self._weights.get
        return sum([weight(name, 0) * amount for name, amount in found.items()])

    def weigh(self, state: MutableState) -> float:
        moment, setup, sides, markers = self._moment, state.setup, state.sides, state.markers
        held = state.cohorts, state.face_up
        if (holdings := self._holdings.get(held)) is None:
            holdings = self._total(features.of_holdings(moment, setup, *held)), _hunters(state)
            self._holdings[held] = holdings
        if (on_offer := self._spoils.get(state.spoils)) is None:
            on_offer = self._total(features.of_spoils(moment, setup, state.spoils))
            self._spoils[state.spoils] = on_offer
        value, hunters = holdings
        value += on_offer + state.support[0] - state.support[1]

        earned: list[float] = []
        for at in (0, 2, 4, 6):
            key = at, sides[at], sides[at + 1], markers[at], markers[at + 1], hunters
            if (part := self._districts.get(key)) is None:
                found, orange, blue = features.of_district(
                    moment, setup.districts[at // 2], key[1:3], key[3:5], hunters
                )
                part = self._districts[key] = self._total(found), orange, blue
            value += part[0]
            earned += part[1:]
        value += self._overflow * (overflow(sum(earned[::2])) - overflow(sum(earned[1::2])))
        if self._hopes:
            value += self._goals * goals.expected(self._hopes, state, moment, earned)
        return value


def _hunters(state: MutableState) -> tuple[bool, bool]:
    items = state.setup.cards.items
    return hunts_leaders(items, state.face_up[0]), hunts_leaders(items, state.face_up[1])


def describe(state: State) -> tuple[int, Features]:
    """The stage and the features whose weighted sum is the state's value, for fitting."""
    mutable, setup = MutableState(state), state.setup
    moment = moment_of(state, turn_of(state))
    parts = [
        {SCORE: state.support[0] - state.support[1] + 0.0},
        features.of_holdings(moment, setup, state.cohorts, state.face_up),
        features.of_spoils(moment, setup, state.spoils),
    ]
    earned: list[float] = []
    for district in setup.districts:
        pair = slice(2 * district.row, 2 * district.row + 2)
        found, *counts = features.of_district(
            moment, district, state.sides[pair], state.markers[pair], _hunters(mutable)
        )
        parts.append(found)
        earned += counts
    total: Features = {
        _OVERFLOW: overflow(sum(earned[::2])) - overflow(sum(earned[1::2])),
        _GOALS: goals.expected(goals.hopes_in(state), mutable, moment, earned),
    }
    for part in parts:
        for name, amount in part.items():
            total[name] = total.get(name, 0) + amount
    return moment.stage, total


def chance_of(lead: float, state: State) -> float:
    """How often an expected lead becomes a win, from the state's stage of the match."""
    stage = moment_of(state, turn_of(state)).stage
    spread = (*SPREADS, _LAST_SEIZURES_SPREAD)[stage]
    return (1 + tanh(lead / spread / 2)) / 2
