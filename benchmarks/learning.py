"""The kernel's network in NumPy, and how it learns from matches by TD(λ)."""

from dataclasses import dataclass
from math import pi, sqrt
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hemloch.bots.network import Network
from hemloch.engine import CardSet

Floats: TypeAlias = NDArray[np.float32]

# As in kernel/features.h and kernel/network.h.
ROWS: Final = 4
DISTRICT_INPUTS: Final = 160
HOUSE_INPUTS: Final = 352
UNITS: Final = 48
INPUTS: Final = ROWS * DISTRICT_INPUTS + HOUSE_INPUTS
TURNS: Final = 48

_LAYERS: Final = (DISTRICT_INPUTS, UNITS, HOUSE_INPUTS, 1)
_LAMBDA: Final = 0.75
_BATCH: Final = 256
_DECAY: Final = 0.03
_SCALE: Final = 32
"""Features are kept as bytes, in 32nds, so that many thousands of matches fit in memory."""


@dataclass
class Experience:
    """Positions in the order of play. `lead` is orange's Influence over blue's in each.

    `sign` is 1 if the features are as orange sees them, -1 if as blue does, and 0 at a match's end.
    `regret` is what the turn after a position gave away on purpose, to see what would happen.
    """

    features: NDArray[np.int8]
    turn: Floats
    lead: Floats
    sign: Floats
    regret: Floats

    @classmethod
    def of(cls, descriptions: list[bytes], regrets: list[float]) -> "Experience":
        table = np.frombuffer(b"".join(descriptions), np.float32).reshape(-1, 3 + INPUTS)
        features = np.clip(np.rint(table[:, 3:] * _SCALE), -127, 127).astype(np.int8)
        turn, lead, sign = table[:, :3].T.copy()
        return cls(features, turn, lead, sign, np.array(regrets, np.float32))

    @classmethod
    def joined(cls, parts: list["Experience"]) -> "Experience":
        return cls(*map(np.concatenate, zip(*(vars(it).values() for it in parts), strict=True)))


class Learner:
    def __init__(self, start: Network | None) -> None:
        self._rng = np.random.default_rng(0)
        if start:
            self._weights = np.frombuffer(start.weights, np.float32).reshape(-1, UNITS).copy()
        else:
            self._weights = self._rng.normal(0, 0.07, (sum(_LAYERS), UNITS)).astype(np.float32)
        self._district, self._joining, self._houses, (self._output,) = np.split(
            self._weights, np.cumsum(_LAYERS)[:-1]
        )
        self._momentum, self._energy = np.zeros_like(self._weights), np.zeros_like(self._weights)
        self._updates = 0
        self._spreads = start.spreads if start else (1.0,) * TURNS

    def network(self, cards: CardSet | None) -> Network:
        return Network(self._weights.tobytes(), self._spreads, cards)

    def values(self, seen: Experience) -> Floats:
        """Orange's expected final lead in each position."""
        chunks = np.array_split(seen.features, len(seen.features) // _BATCH + 1)
        guesses = np.concatenate([self._forward(chunk)[-1] @ self._output for chunk in chunks])
        values: Floats = seen.lead + seen.sign * guesses
        return values

    def learn(self, seen: Experience, rate: float) -> float:
        """One pass, with a rate that falls to nothing. Returns the error from before it."""
        values = self.values(seen)
        targets, ends = _returns(seen, values, _LAMBDA), _returns(seen, values, 1)
        playing = np.flatnonzero(seen.sign)
        # The scale of the logistic curve with the deviation that the errors have.
        self._spreads = tuple(
            round(
                float(np.std((ends - values)[playing][seen.turn[playing] == turn])) * sqrt(3) / pi,
                2,
            )
            for turn in range(TURNS)
        )
        wanted = seen.sign * (targets - seen.lead)
        batches = np.array_split(self._rng.permutation(playing), len(playing) // _BATCH + 1)
        for index, batch in enumerate(batches):
            gradient = self._gradient(seen.features[batch], wanted[batch])
            self._descend(gradient, rate * (1 - index / len(batches)))
        return float(np.std((targets - values)[playing]))

    def _forward(self, features: NDArray[np.int8]) -> tuple[Floats, ...]:
        inputs = features * np.float32(1 / _SCALE)
        districts = inputs[:, :-HOUSE_INPUTS].reshape(-1, DISTRICT_INPUTS)
        houses = inputs[:, -HOUSE_INPUTS:]
        first = np.maximum(districts @ self._district, 0)
        city = first.reshape(-1, ROWS, UNITS).sum(axis=1)
        second = np.maximum(city @ self._joining + houses @ self._houses, 0)
        return districts, houses, first, city, second

    def _gradient(self, features: NDArray[np.int8], wanted: Floats) -> Floats:
        districts, houses, first, city, second = self._forward(features)
        error = (second @ self._output - wanted) / len(wanted)
        at_second = np.outer(error, self._output) * (second > 0)
        at_first = np.repeat(at_second @ self._joining.T, ROWS, axis=0) * (first > 0)
        layers = districts.T @ at_first, city.T @ at_second, houses.T @ at_second, error @ second
        return np.vstack(layers, dtype=np.float32)

    def _descend(self, gradient: Floats, rate: float) -> None:
        """One step of AdamW."""
        self._updates += 1
        self._momentum += 0.1 * (gradient - self._momentum)
        self._energy += 0.001 * (gradient * gradient - self._energy)
        # A feature that never occurs would leave numbers so small that arithmetic slows down.
        self._momentum += 1e-20
        typical = np.sqrt(self._energy / (1 - 0.999**self._updates)) + 1e-6
        self._weights -= rate * (self._momentum / typical + _DECAY * self._weights)


def _returns(seen: Experience, values: Floats, trust: float) -> Floats:
    """What each position came to: `trust` in how play went on, and the rest in the next value."""
    returns, regrets = values.tolist(), seen.regret.tolist()
    guesses = values.tolist()
    for at in reversed(np.flatnonzero(seen.sign).tolist()):
        returns[at] = regrets[at] + trust * returns[at + 1] + (1 - trust) * guesses[at + 1]
    return np.array(returns, np.float32)
