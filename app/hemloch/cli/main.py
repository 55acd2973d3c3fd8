"""The entry point."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import Final

from hemloch.cli import advise, arena, cards, doctor, maintenance, matches, replay, serve, simulate
from hemloch.errors import Fatal

# As in pyproject.toml. A checkout that is not installed has no package metadata to ask.
VERSION: Final = "1.2.0"


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="hemloch", description="Serve, check and study matches of Hemloch."
    )
    root.add_argument("--version", action="version", version=f"hemloch {VERSION}")
    subcommands = root.add_subparsers(required=True, metavar="COMMAND")
    for module in (serve, doctor, replay, advise, simulate, arena, cards, matches, maintenance):
        module.register(subcommands)
    return root


def run(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except Fatal as error:
        print(f"hemloch: {error}", file=sys.stderr)
        return 1


def main() -> None:
    # Names come in any script, and a terminal's encoding may lack some.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.stdout = io.StringIO()
        sys.exit(141)
