"""`hemloch cards`: check a card set, and manage the sets that the server offers."""

import argparse

from app.commands import Subcommands
from app.commands._files import read_cards
from app.errors import Fatal
from app.formats.fields import keyword
from app.formats.sheet import sheet
from app.formats.shipped import house_text


def register(subcommands: Subcommands) -> None:
    actions = subcommands.add_parser(
        "cards", help="check and install card sets", description="Check and install card sets."
    ).add_subparsers(required=True, metavar="ACTION", dest="action")
    template = actions.add_parser("template", help="print the house set, commented, to edit")
    template.set_defaults(run=_template)
    check = actions.add_parser("check", help="list a set's mistakes, or print it in words")
    check.set_defaults(run=_check)
    install = actions.add_parser("install", help="offer a set to everyone on the server")
    install.add_argument("--replace", action="store_true", help="replace a set with the same id")
    for parser in (check, install):
        parser.add_argument("file", metavar="FILE", help="TOML or JSON; - is standard input")
    listing = actions.add_parser("list", help="list the sets on offer")
    remove = actions.add_parser("remove", help="withdraw a set; its matches are unaffected")
    remove.add_argument("id", metavar="ID")
    for parser in (install, listing, remove):
        parser.set_defaults(run=_manage)


def _template(arguments: argparse.Namespace) -> int:
    print(house_text(), end="")
    return 0


def _check(arguments: argparse.Namespace) -> int:
    print("\n".join(sheet(read_cards(arguments.file))))
    return 0


def _manage(arguments: argparse.Namespace) -> int:
    import asyncio

    from app.services import cardsets
    from app.services.core import open_core
    from app.services.refusal import Refusal, Unavailable
    from app.settings import Settings

    cards = read_cards(arguments.file) if arguments.action == "install" else None

    async def work() -> str:
        async with open_core(Settings.from_env()) as core:
            if cards:
                await cardsets.install(core, cards, arguments.replace)
                return f"Installed {cards.name} ({cards.id})"
            if arguments.action == "remove":
                await cardsets.remove(core, arguments.id)
                return f"Removed {keyword(arguments.id)}"
            offers = await cardsets.offers(core)
            width = max(len(offer.id) for offer in offers)
            return "\n".join(f"{offer.id:<{width}}  {offer.name}" for offer in offers)

    try:
        print(asyncio.run(work()))
    except Refusal as refusal:
        raise Fatal(refusal.message) from None
    except Unavailable as error:
        raise Fatal(f"the database failed: {error}") from None
    return 0
