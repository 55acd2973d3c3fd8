"""What `hemloch simulate` and `hemloch arena` share: options, and matches played in batches."""

import argparse
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from typing import Final, TypeVar

from hemloch.cli import int_in_range
from hemloch.cli.files import read_cards, require_automatic_cards
from hemloch.engine import Setup, UnknownDistrict, setup_of
from hemloch.errors import Fatal
from hemloch.formats.shipped import default_cards
from hemloch.text import printable
from hemloch.wording.mistakes import unknown_district

match_count: Final = int_in_range(1, 1_000_000)
_MOST_JOBS: Final = 1024
_MOST_BATCHES: Final = 5_000

T = TypeVar("T")


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    cards_help = "a card set, or house-2; - is standard input (default: house-1)"
    add("--cards", metavar="FILE", help=cards_help)
    add("--seed", type=int, default=1, help="the same seed gives the same matches (default: 1)")
    job_count = int_in_range(1, _MOST_JOBS)
    add("--jobs", metavar="N", type=job_count, help="processes (default: all cores)")
    add("--json", action="store_true", help="print the figures as one JSON object")


def read_setup(arguments: argparse.Namespace) -> Setup:
    """From `--cards`, `--backs` and `--agendas`."""
    cards = default_cards() if arguments.cards is None else read_cards(arguments.cards)
    require_automatic_cards(cards)
    try:
        return setup_of(cards, arguments.backs or (), bool(arguments.agendas))
    except UnknownDistrict as unknown:
        raise Fatal(f"--backs: {printable(unknown_district(*unknown.args))}") from None


@contextmanager
def workers(jobs: int | None, count: int) -> Iterator[Executor]:
    from hemloch.runtime.processes import Pool, cores

    try:
        with Pool(min(jobs or cores(), count)) as pool:
            yield pool
    except BrokenExecutor:
        raise Fatal("a worker process crashed or was killed, so there is no result") from None


def in_batches(pool: Executor, job: Callable[[range], T], count: int, unit: str) -> Iterator[T]:
    """What `job` gives for each batch of the numbers below `count`, with a progress bar.

    They come in order, so that the first fault is the same one however the work is shared.
    """
    from tqdm import tqdm

    size = count // _MOST_BATCHES + 1
    batches = [range(count)[first : first + size] for first in range(0, count, size)]
    with tqdm(total=count, unit=unit) as bar:
        for batch, done in [(it, pool.submit(job, it)) for it in batches]:
            yield done.result()
            bar.update(len(batch))
