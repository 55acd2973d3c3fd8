"""`hemloch cards`: check a card set."""

import argparse
import sys

from app.commands import Subcommands
from app.commands._files import complain, read_start
from app.engine import CardSet
from app.errors import Fatal
from app.formats.cards import LARGEST_CARD_SET, CardSetError, read_card_set
from app.formats.sheet import doubts, sheet
from app.formats.shipped import house_text
from app.formats.text import Unreadable, printable
from app.formats.words import counted


def register(subcommands: Subcommands) -> None:
    actions = subcommands.add_parser(
        "cards", help="check and install card sets", description="Check and install card sets."
    ).add_subparsers(required=True, metavar="ACTION")
    check = actions.add_parser("check", help="list a set's mistakes, or print it in words")
    check.add_argument("file", metavar="FILE", help="TOML or JSON; - is standard input")
    check.set_defaults(run=_check)
    template = actions.add_parser("template", help="print the house set, commented, to edit")
    template.set_defaults(run=_template)


def _check(arguments: argparse.Namespace) -> int:
    print("\n".join(sheet(_read(arguments.file))))
    return 0


def _template(arguments: argparse.Namespace) -> int:
    print(house_text(), end="")
    return 0


def _read(name: str) -> CardSet:
    try:
        cards = read_card_set(read_start(name, LARGEST_CARD_SET))
    except Unreadable as error:
        raise Fatal(f"{printable(name)}: {error}") from None
    except CardSetError as error:
        complain(name, error)
        raise Fatal(f"the card set has {counted(len(error.mistakes), 'mistake')}") from None
    for doubt in doubts(cards):
        print(f"{printable(name)}: note: {doubt}", file=sys.stderr)
    return cards
