"""`hemloch simulate`: test a card set's balance by self-play."""

import argparse
import json
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, as_completed
from typing import Final

from app.bots import LEVELS
from app.bots.balance import Tally, Trial, try_out
from app.commands import Subcommands
from app.commands._files import read_cards
from app.engine import setup_of
from app.errors import Fatal
from app.formats.balance import balance_data, balance_report
from app.formats.shipped import house_cards
from app.formats.text import printable

_MOST_MATCHES: Final = 1_000_000
_MOST_JOBS: Final = 1024
_MOST_BATCHES: Final = 5_000


def _from_one_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most}")
        return int(text)

    return count


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "simulate",
        help="test a card set's balance by self-play",
        description="Have the computer play itself, and report who wins and with which cards."
        " Half the matches use the default options. The others use Agendas and random District"
        " faces, so that every card is tried.",
    )
    add = parser.add_argument
    add("--cards", metavar="FILE", help="a card set; - is standard input (default: house-1)")
    add("--matches", metavar="N", type=_from_one_to(_MOST_MATCHES), required=True)
    add("--level", choices=LEVELS, default="normal", help="of both seats (default: normal)")
    add("--backs", metavar="DISTRICT", nargs="*", help="show just these backs in every match")
    add("--agendas", action=argparse.BooleanOptionalAction, help="in every match, or in none")
    add("--seed", type=int, default=1, help="the same seed gives the same matches (default: 1)")
    add("--jobs", metavar="N", type=_from_one_to(_MOST_JOBS), help="processes (default: all cores)")
    add("--json", action="store_true", help="print the figures as one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    cards = house_cards() if arguments.cards is None else read_cards(arguments.cards)
    try:
        backs = None if arguments.backs is None else setup_of(cards, arguments.backs).backs
    except ValueError as error:
        raise Fatal(f"--backs: {printable(str(error))}") from None
    trial = Trial(cards, arguments.level, arguments.seed, backs, arguments.agendas)
    data = balance_data(trial, _play(trial, arguments.matches, arguments.jobs))
    print(json.dumps(data) if arguments.json else "\n".join(balance_report(data)))
    return 0


def _play(trial: Trial, matches: int, jobs: int | None) -> Tally:
    from tqdm import tqdm

    from app.services.pool import Pool, cores

    size = matches // _MOST_BATCHES + 1
    batches = (range(matches)[first : first + size] for first in range(0, matches, size))
    total = Tally()
    with Pool(min(jobs or cores(), matches)) as pool, tqdm(total=matches, unit="match") as bar:
        try:
            for done in as_completed([pool.submit(try_out, trial, batch) for batch in batches]):
                total.add(done.result())
                bar.update(done.result().leads.total())
        except BrokenExecutor:
            raise Fatal("a worker process was killed, so the simulation is incomplete") from None
    return total
