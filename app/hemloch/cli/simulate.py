"""`hemloch simulate`: test a card set's balance by self-play."""

import argparse
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from hemloch.bots.balance import BalanceSpec, Tally, play_matches
from hemloch.bots.differences import PairedTally
from hemloch.bots.kernel import kernel
from hemloch.bots.levels import LEVELS
from hemloch.bots.paired_deals import ComparisonSpec, play_deals
from hemloch.cli import Subcommands
from hemloch.cli.balance_report import balance_report, comparison_report
from hemloch.cli.files import read_cards, require_automatic_cards
from hemloch.cli.many_matches import (
    add_shared_options,
    in_batches,
    match_count,
    read_setup,
    workers,
)
from hemloch.errors import Fatal
from hemloch.views.balance import balance_data
from hemloch.views.comparison import comparison_data, comparison_view

T = TypeVar("T")


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "simulate",
        help="test a card set's balance by self-play",
        description="Have the computer play itself, and report who wins and with which cards."
        " Half the matches use the default options. The others use Agendas and random District"
        " faces, so that every card is tried.",
    )
    add = parser.add_argument
    against_help = "compare with this card set, or house set: each plays the same N deals"
    add("--against", metavar="FILE", help=against_help)
    add("--matches", metavar="N", type=match_count, required=True)
    add("--level", choices=LEVELS, default="normal", help="of both seats (default: normal)")
    add("--backs", metavar="DISTRICT", nargs="*", help="show just these backs in every match")
    add("--agendas", action=argparse.BooleanOptionalAction, help="in every match, or in none")
    add_shared_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if arguments.cards == arguments.against == "-":
        raise Fatal("only one of --cards and --against can be standard input")
    setup = read_setup(arguments)
    backs = None if arguments.backs is None else setup.backs
    spec = BalanceSpec(setup.cards, arguments.level, arguments.seed, backs, arguments.agendas)
    report = _balance if arguments.against is None else _comparison
    print(report(spec, arguments))


def _balance(spec: BalanceSpec, arguments: argparse.Namespace) -> str:
    total = Tally()
    for tally in _play(partial(play_matches, spec), arguments.matches, arguments.jobs, "match"):
        total.add(tally)
    data = balance_data(spec, total)
    return json.dumps(data) if arguments.json else "\n".join(balance_report(data))


def _comparison(balance: BalanceSpec, arguments: argparse.Namespace) -> str:
    spec, total = ComparisonSpec(balance, read_cards(arguments.against)), PairedTally()
    require_automatic_cards(spec.against)
    for tally in _play(partial(play_deals, spec), arguments.matches, arguments.jobs, "deal"):
        total.add(tally)
    data = comparison_data(spec, total)
    lines = comparison_report(data, comparison_view(spec, total))
    return json.dumps(data) if arguments.json else "\n".join(lines)


def _play(job: Callable[[range], T], count: int, jobs: int | None, unit: str) -> Iterator[T]:
    kernel()  # If it cannot run, one line says so before any worker or progress bar starts.
    with workers(jobs, count) as pool:
        yield from in_batches(pool, job, count, unit)
