"""Fit the computer's evaluation by self-play: `python -m benchmarks.fitting FILE`.

Each round plays matches with the weights so far, adds them to FILE, fits new weights to the latest
matches by least-squares TD(λ), and writes them to `bots/weights.py`.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hemloch.bots import weights as shipped
from hemloch.bots.evaluation import Evaluation, Weights, describe
from hemloch.bots.features import SCORE, Features
from hemloch.bots.moment import STAGES
from hemloch.bots.player import Level, move_at
from hemloch.bots.turns import at_weeks_end
from hemloch.engine import CHANCE, CardSet, Setup, State, apply, setup_of, start
from hemloch.engine.chance import draw
from hemloch.engine.mutable import MutableState
from hemloch.formats.shipped import house_cards

Array: TypeAlias = NDArray[Any]
Match: TypeAlias = dict[str, Any]

CAREFUL = Level(steps=1_500, seconds=60, beam=1, blur=0.15)
CARELESS = Level(steps=1_500, seconds=60, beam=1, blur=6)
CARELESS_SHARE = 0.1
OTHER_SETS_SHARE = 0.15
LAMBDA = 0.6
SHRINKING = 15.0
SMOOTHING = 60.0


@cache
def card_sets() -> list[CardSet]:
    """The house set, and the conformance matches' random ones, so that no effect goes unseen."""
    files = sorted((Path(__file__).parents[1] / "tests/conformance").glob("own-cards-*.json"))
    return [house_cards(), *[CardSet.from_data(json.loads(f.read_text())["cards"]) for f in files]]


def setup_for(match: Match) -> Setup:
    return setup_of(card_sets()[match["cards"]], match["backs"], match["agendas"])


def self_play(rng: random.Random, weights: Weights) -> Match:
    """A few moves are careless, so that the fit also sees what careful play avoids."""
    cards = rng.randrange(1, len(card_sets())) if rng.random() < OTHER_SETS_SHARE else 0
    backs = [district.id for district in card_sets()[cards].districts if rng.random() < 0.25]
    match: Match = {"cards": cards, "backs": backs, "agendas": rng.random() < 0.3}
    steps: list[str] = []
    careless = []
    state = start(setup_for(match))
    while not state.over:
        move: tuple[str, ...]
        if state.decision.actor == CHANCE:
            move = (draw(state.decision, rng.randrange),)
        elif rng.random() < CARELESS_SHARE:
            careless.append(len(steps))
            move = move_at(state, CARELESS, rng, weights=weights)
        else:
            move = move_at(state, CAREFUL, rng, weights=weights)
        for step in move:
            state = apply(state, step)
        steps += move
    return match | {"steps": steps, "careless": careless}


def is_valued(state: State) -> bool:
    """The search values positions between turns, and just before a Night card."""
    return not at_weeks_end(state) and state.pending[0].do in ("spoil", "special", "night")


class Sample:
    """One match: each valued position, whether a careless move left it, and the final lead."""

    def __init__(self, match: Match) -> None:
        self.positions: list[tuple[int, Features, bool]] = []
        state = start(setup_for(match))
        for index, step in enumerate(match["steps"]):
            if is_valued(state):
                self.positions.append((*describe(state), index in match["careless"]))
            state = apply(state, step)
        self.lead = Evaluation(state).value(MutableState(state))


def fit(samples: list[Sample]) -> tuple[Weights, list[float]]:
    names = sorted({name for s in samples for _, found, _ in s.positions for name in found})
    column = {name: index for index, name in enumerate(names)}
    # Matches are aligned at their ends; a rare skipped turn leaves a gap at the start.
    length = max(len(sample.positions) for sample in samples)
    amounts = np.zeros((len(samples), length, len(names)), dtype=np.float32)
    stages = np.full((len(samples), length), -1)
    careless = np.zeros((len(samples), length), dtype=bool)
    for m, sample in enumerate(samples):
        for p, (stage, found, slip) in enumerate(sample.positions, length - len(sample.positions)):
            stages[m, p], careless[m, p] = stage, slip
            amounts[m, p, [column[name] for name in found]] = list(found.values())
    score = amounts[:, :, column[SCORE]].astype(float)
    amounts[:, :, column[SCORE]] = 0
    leads = np.array([sample.lead for sample in samples])

    used = [(stages == stage) & ~careless for stage in range(STAGES)]
    rows = [amounts[chosen] for chosen in used]
    inverse = np.linalg.inv(_normal_matrix(rows))
    weights = np.zeros((STAGES, len(names)))
    for _ in range(25):
        values = score + np.einsum("mpf,mpf->mp", amounts, weights.astype(np.float32)[stages])
        wanted = _returns(values, leads, careless) - score
        moments = np.concatenate([wanted[chosen] @ x for chosen, x in zip(used, rows, strict=True)])
        weights = (inverse @ moments).reshape(STAGES, -1)
    won = np.broadcast_to(leads[:, None] > 0, stages.shape)
    spreads = [_spread(values[chosen], won[chosen]) for chosen in used]
    table = {name: [round(w, 2) + 0.0 for w in weights[:, column[name]].tolist()] for name in names}
    return {name: row for name, row in table.items() if any(row)}, spreads


def _normal_matrix(rows: list[Array]) -> Array:
    """Least squares for all stages at once, shrunk to 0 and smoothed inside each Week."""
    size = rows[0].shape[1]
    neighbours = np.diff(np.eye(STAGES), axis=0)
    neighbours[STAGES // 2 - 1] = 0
    penalty = SHRINKING * np.eye(STAGES) + SMOOTHING * neighbours.T @ neighbours
    matrix = np.kron(penalty, np.eye(size))
    for stage, x in enumerate(rows):
        block = slice(stage * size, (stage + 1) * size)
        matrix[block, block] += x.T @ x
    return matrix


def _returns(values: Array, leads: Array, careless: Array) -> Array:
    """TD(λ) targets. What follows a careless move says nothing of the position before it."""
    returns = np.empty_like(values)
    ahead = leads
    for p in reversed(range(values.shape[1])):
        returns[:, p] = np.where(careless[:, p], values[:, p], ahead)
        ahead = LAMBDA * returns[:, p] + (1 - LAMBDA) * values[:, p]
    return returns


def _spread(values: Array, won: Array) -> float:
    """The scale of the logistic curve that best turns these values into these wins."""
    signed = np.where(won, values, -values)
    scales = np.arange(0.3, 12, 0.1)
    return round(float(min(scales, key=lambda scale: np.logaddexp(0, -signed / scale).sum())), 1)


def source_lines(weights: Weights, spreads: list[float]) -> Iterator[str]:
    yield '"""Written by `python -m benchmarks.fitting`. Each column is a stage of the match."""'
    yield "# ruff: noqa: E501"
    yield "\nfrom typing import Final\n"
    yield f"SPREADS: Final = {tuple(spreads)}\n"
    yield "WEIGHTS: Final[dict[str, tuple[float, ...]]] = {"
    for name, row in weights.items():
        yield f'    "{name}": ({", ".join(f"{weight:g}" for weight in row)}),'
    yield "}  # fmt: skip"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the matches so far, one a line")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--matches", type=int, default=400, help="played in each round")
    parser.add_argument("--latest", type=int, default=3000, help="matches that a fit learns from")
    arguments = parser.parse_args()
    arguments.file.touch()
    lines = arguments.file.read_text().splitlines()
    played = len(lines)
    samples = [Sample(json.loads(line)) for line in lines[-arguments.latest :]]
    weights: Weights = shipped.WEIGHTS
    for _ in range(arguments.rounds):
        for _ in range(arguments.matches):
            match = self_play(random.Random(played), weights)
            with arguments.file.open("a") as file:
                print(json.dumps(match), file=file)
            samples.append(Sample(match))
            played += 1
        # The earliest matches were played with poor weights.
        samples = samples[-min(arguments.latest, max(played * 2 // 3, arguments.matches)) :]
        weights, spreads = fit(samples)
        Path(shipped.__file__).write_text("\n".join(source_lines(weights, spreads)) + "\n")
        print(f"{played} matches, {time.process_time():.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
