"""One player against another: `python -m benchmarks.strength hard uct-100 --matches 100`.

A player is a level, `random`, `forecast` (the best forecast on the screen) or `uct-N` (N random
playouts a decision). The matches and the score are those of `hemloch arena`. This adds the players
and the card sets that only benchmarks need, and times each move.
"""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.forecast_player import forecast_player
from benchmarks.uct import uct_step, whole_move
from hemloch.bots import arena
from hemloch.bots.levels import LEVELS
from hemloch.bots.selfplay import MoveChooser, computer_player
from hemloch.cli.arena import score_lines
from hemloch.engine import CardSet, Playthrough, Setup, setup_of
from hemloch.formats.shipped import SHIPPED, default_cards, shipped_cards


def player(name: str, rng: Random) -> MoveChooser:
    if name in LEVELS:
        return computer_player(name, rng)
    if name == "forecast":
        return forecast_player(rng)
    if name == "random":
        return lambda play: whole_move(play.state, lambda it: rng.choice(it.decision.options))
    playouts = int(name.removeprefix("uct-"))
    return lambda play: whole_move(play.state, lambda it: uct_step(it, playouts, rng))


def widest_setup(deal: int) -> Setup:
    """The most choices that the format allows: full grids, Nights of 6, four effects a card."""
    anywhere = {"where": "anywhere"}
    effects = [
        {"do": "mark", **anywhere},
        {"do": "shift", "whose": "rival", **anywhere},
        {"do": "play", "minion": "any", **anywhere},
        {"do": "move", "whose": "own", "from": "anywhere", "to": "anywhere"},
    ]
    if deal % 2:
        effects[0] = {"do": "shift", "whose": "own", **anywhere}
    data = default_cards().to_data()
    data["supply"] = dict.fromkeys(data["supply"], 50)
    data["items"] = dict.fromkeys(data["items"], effects)
    for district in data["districts"]:
        district["nights"] = [6, 6]
        district["front"] |= {"grid": ["#####"] * 5, "scheme": effects}
    for spoil in data["spoils"]:
        spoil["ability"] = [{"do": "take", "item": "any"}, *effects[:3]]
    return setup_of(CardSet.from_data(data), agendas=True)


SETUPS: dict[str, Callable[[int], Setup]] = {
    "house": lambda deal: setup_of(shipped_cards(SHIPPED[deal % len(SHIPPED)])),
    **{id_: partial(lambda id_, deal: setup_of(shipped_cards(id_)), id_) for id_ in SHIPPED},
    "random": lambda deal: import_module("tests.support.cardsets").random_setup(deal),
    "widest": widest_setup,
}


def play_match(names: list[str], cards: str, number: int) -> dict[str, Any]:
    """The first player's points and lead, and each player's CPU time for each move."""
    seconds: list[list[float]] = [[], []]

    def timed(index: int, rng: Random) -> MoveChooser:
        move_for = player(names[index], rng)

        def move(play: Playthrough) -> tuple[str, ...]:
            began = time.process_time()
            steps = move_for(play)
            seconds[index].append(round(time.process_time() - began, 4))
            return steps

        return move

    players = [partial(timed, 0), partial(timed, 1)]
    played = arena.play_match(SETUPS[cards](number // 2), players, seed=1, number=number)
    return {"points": played.points, "lead": played.lead, "seconds": seconds}


def report(names: list[str], matches: list[dict[str, Any]]) -> str:
    score = arena.score_of([arena.Played(match["points"], match["lead"]) for match in matches])
    lines = score_lines(names, score)
    for index, name in enumerate(names):
        moves = [seconds for match in matches for seconds in match["seconds"][index]]
        mean = sum(moves) / len(moves)
        lines.append(f"  {name}: {mean:.3f} s of CPU a move, {max(moves):.3f} s at most")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--cards", choices=SETUPS, default="house", help="house: each in turn")
    parser.add_argument("--log", type=Path, help="keeps each result, and resumes from them")
    arguments = parser.parse_args()
    if arguments.matches < 2 or arguments.matches % 2:
        parser.error("--matches must be an even number from 2 up, as each deal is played twice")
    log: Path | None = arguments.log
    matches = list(map(json.loads, log.read_text().splitlines())) if log and log.exists() else []
    for number in range(len(matches), arguments.matches):
        matches.append(play_match(arguments.players, arguments.cards, number))
        if log:
            with log.open("a") as file:
                print(json.dumps(matches[-1]), file=file)
    print(report(arguments.players, matches[: arguments.matches]))


if __name__ == "__main__":
    main()
