"""Gives Babel the names in a shipped card set. `babel.cfg` names it."""

from collections.abc import Iterator
from typing import BinaryIO

from hemloch.formats.cards import read_card_set
from hemloch.wording.language import CARD_NAME


def card_names(
    file: BinaryIO, *_options: object, **_named: object
) -> Iterator[tuple[int, str, tuple[str, str], list[str]]]:
    cards = read_card_set(file.read())
    for name in (cards.name, *cards.names):
        yield 1, "pgettext", (CARD_NAME, name), []
