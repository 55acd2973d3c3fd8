"""`hemloch arena`: play two players against each other, and report the score."""

import argparse
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec

from hemloch.bots.arena import Played, Score, play_match, score_of
from hemloch.bots.kernel import kernel
from hemloch.bots.levels import LEVELS
from hemloch.cli import Subcommands
from hemloch.cli.arena_players import BadMove, check_player, player_name, seat_player
from hemloch.cli.many_matches import (
    add_shared_options,
    in_batches,
    match_count,
    read_setup,
    workers,
)
from hemloch.engine import Setup
from hemloch.errors import Fatal
from hemloch.text import plural, printable


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "arena",
        help="play two players against each other",
        description="Play each deal twice, with the seats swapped, and report the first player's"
        " score. A player is a level (easy, normal, hard or 0 to 8), or a Python function that gets"
        " a Position and returns a whole move (FILE.py:FUNCTION or MODULE:FUNCTION).",
    )
    add = parser.add_argument
    add("first", metavar="PLAYER", type=player_name, help="the player whose score is reported")
    add("second", metavar="RIVAL", type=player_name, help="the other player")
    matches_help = "two for each deal (default: 100)"
    add("--matches", metavar="N", type=match_count, default=100, help=matches_help)
    add("--backs", metavar="DISTRICT", nargs="*", default=(), help="show these backs")
    add("--agendas", action=argparse.BooleanOptionalAction, help="deal Agendas (default: no)")
    add_shared_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    setup = read_setup(arguments)
    names, seed, matches = (arguments.first, arguments.second), arguments.seed, arguments.matches
    if matches % 2:
        matches += 1
        print(f"Each deal is played twice, so there will be {matches} matches.", file=sys.stderr)
    try:
        score = score_of(_play(setup, names, seed, matches, arguments.jobs))
    except BadMove as bad:
        raise Fatal(bad.explain()) from None
    if arguments.json:
        options = {"cards": setup.cards.id, "backs": setup.backs, "agendas": setup.agendas}
        print(json.dumps({"players": names, **options, "seed": seed, **msgspec.to_builtins(score)}))
    else:
        print(_heading(setup, seed, matches), *score_lines(names, score), sep="\n")


def _heading(setup: Setup, seed: int, matches: int) -> str:
    options = [f"the back of {it}" for it in setup.backs] + ["Agendas"] * setup.agendas
    deals = f"{plural(matches // 2, 'deal')} played from both seats"
    return f"{setup.cards.id}: " + ", ".join([deals, *options, f"seed {seed}"])


def score_lines(names: Sequence[str], score: Score) -> list[str]:
    (first, second), (low, high) = map(printable, names), score.interval
    stronger = first if low > 0.5 else second if high < 0.5 else ""
    return [
        f"{first} against {second}: {score.points:.7g} of {score.matches}, {score.score:.1%}"
        f" (95% interval: {low:.1%} to {high:.1%})",
        f"{score.wins} won, {score.draws} drawn, {score.losses} lost;"
        f" mean lead in Influence {score.mean_lead:+.1f}",
        f"The stronger player is {stronger}."
        if stronger
        else "These matches do not show which player is stronger.",
    ]


def _play(
    setup: Setup, names: Sequence[str], seed: int, matches: int, jobs: int | None
) -> list[Played]:
    if any(name in LEVELS for name in names):
        kernel()  # If it cannot run, one line says so before any worker or progress bar starts.
    with _same_hashes(), workers(jobs, matches) as pool:
        for name in names:
            pool.submit(check_player, name).result()
        batches = in_batches(pool, partial(_play_batch, setup, names, seed), matches, "match")
        return [played for batch in batches for played in batch]


def _play_batch(setup: Setup, names: Sequence[str], seed: int, numbers: range) -> list[Played]:
    players = [partial(seat_player, name) for name in names]
    return [play_match(setup, players, seed, number) for number in numbers]


@contextmanager
def _same_hashes() -> Iterator[None]:
    """Workers that start meanwhile all go through a set of strings in the same order."""
    unset = "PYTHONHASHSEED" not in os.environ
    os.environ.setdefault("PYTHONHASHSEED", "0")
    try:
        yield
    finally:
        if unset:
            del os.environ["PYTHONHASHSEED"]
