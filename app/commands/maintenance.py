"""`hemloch backup`, `restore` and `prune`."""

import argparse
import asyncio
from pathlib import Path

from tqdm import tqdm

from app.commands import Subcommands
from app.errors import Fatal
from app.settings import Settings


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser("backup", help="copy the whole database to one file")
    parser.add_argument("file", type=Path)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    parser.set_defaults(run=backup)

    parser = subcommands.add_parser("restore", help="add a backup's matches to the database")
    parser.add_argument("file", type=Path, help="a backup, or any Hemloch SQLite database")
    parser.set_defaults(run=restore)

    parser = subcommands.add_parser("prune", help="remove abandoned matches")
    parser.add_argument("--days", type=int, required=True, help="days without a move")
    parser.add_argument("--yes", action="store_true", help="remove them, not only count them")
    parser.set_defaults(run=prune)


def _matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count} matches"


def backup(arguments: argparse.Namespace) -> int:
    from app.services import maintenance

    with tqdm(unit=" rows", disable=None, leave=False) as bar:
        count = maintenance.backup(Settings.from_env(), arguments.file, arguments.force, bar.update)
    print(f"Saved {_matches(count)} to {arguments.file}")
    return 0


def restore(arguments: argparse.Namespace) -> int:
    from app.services import maintenance

    with tqdm(unit=" matches", disable=None, leave=False) as bar:
        merged = maintenance.restore(Settings.from_env(), arguments.file, bar.update)
    print(f"Restored {_matches(merged.added)}")
    if merged.present:
        print(
            f"Already here and left alone: {_matches(merged.present)}, "
            f"{merged.differing} not as the backup has them"
        )
    return 0


def prune(arguments: argparse.Namespace) -> int:
    from app.services import maintenance
    from app.services.core import open_core

    if arguments.days < 1:
        raise Fatal("--days must be at least 1")

    async def work() -> list[str]:
        async with open_core(Settings.from_env()) as core:
            return await maintenance.prune(core, arguments.days, arguments.yes)

    found = f"{_matches(len(asyncio.run(work())))} with no move for {arguments.days} days"
    print(f"Removed {found}" if arguments.yes else f"Found {found}; add --yes to remove them")
    return 0
