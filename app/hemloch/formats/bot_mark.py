"""The mark that a bot's name begins with.

The mark is stored as part of the name, so every page and sentence shows it without asking. Only
what programs read, the API and records, takes it off and says the same in a field.

It ends in a no-break space. `text.tidy` turns that into a plain space in all that people type, so
no other name can have the mark.
"""

from typing import Final

from hemloch.engine import BySeat, Seat

BOT_MARK: Final = "(BOT)\N{NO-BREAK SPACE}"


def marked(name: str) -> str:
    return BOT_MARK + name


def is_marked(name: str | None) -> bool:
    return bool(name and name.startswith(BOT_MARK))


def unmarked(name: str) -> str:
    return name.removeprefix(BOT_MARK)


def unmarked_names(names: BySeat[str]) -> BySeat[str]:
    return BySeat(unmarked(names.orange), unmarked(names.blue))


def bot_seats(names: BySeat[str]) -> tuple[Seat, ...]:
    return tuple([seat for seat, name in names.items() if is_marked(name)])
