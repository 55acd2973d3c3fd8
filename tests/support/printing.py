"""Card sets that are hard to print, and reading a PDF in mm."""

import json
from ctypes import c_uint
from itertools import cycle, islice
from math import hypot
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from hemloch.formats.fields import LONGEST_NAME
from hemloch.formats.shipped import NEWEST_SET, shipped_cards
from hemloch.formats.vocabulary import LONGEST_TEXT
from tests.support.editor import start_set

MM = 25.4 / 72
DOTS_PER_MM = 10
PROSE = "Each player discards a card from their Cohort, and then moves a Minion of theirs left. "


def _filled(pattern, length, end):
    return "".join(islice(cycle(pattern), length - len(end) - 1)) + "x" + end


def longest_data():
    """Every name, text and grid at its limit: in words, as one word, and in the widest letters."""
    data = shipped_cards(NEWEST_SET).to_data() | {"format": 2, "id": "longest"}
    data["name"] = "W" * LONGEST_NAME
    data["supply"] |= {"potion": 2, "scepter": 1, "trinket": 0}
    patterns = [PROSE, "Donaudampfschifffahrt", "W", "WWWWWWWWWWW Жщюm "]
    places = [district["id"] for district in data["districts"]]

    def by_hand(pattern, count):
        texts = (_filled(pattern, LONGEST_TEXT, str(at)) for at in range(count))
        return [{"do": "by-hand", "text": text} for text in texts]

    def moves(count):
        move = {"do": "move", "whose": "rival", "minion": "alchemist"}
        return [move | {"from": places[at], "to": places[at - 1]} for at in range(count)]

    cards = [*data["districts"], *data["spoils"], *data["agendas"]]
    for at, (card, pattern) in enumerate(zip(cards, cycle(patterns))):
        card["name"] = _filled(pattern, LONGEST_NAME, str(at))
    for at, (district, pattern) in enumerate(zip(data["districts"], patterns, strict=True)):
        district["nights"] = [1, 6]
        district["front"] |= {"grid": ["#####"] * 5, "scheme": by_hand(pattern, 1)}
        district["back"] |= {"grid": ["#####"] * 5, "scheme": by_hand(pattern, 4)}
        data["agendas"][at]["goals"] = [
            {"need": "majority", "district": it, "influence": 99}
            for it in (places[at], places[at - 1])
        ]
    abilities = [by_hand(it, count) for count in (4, 1) for it in patterns] + [moves(4), moves(1)]
    for spoil, ability, place in zip(data["spoils"], abilities, cycle(places)):
        spoil |= {"minions": ["courtesan", "alchemist"], "leader": place, "ability": ability}
    data["items"] |= {"potion": by_hand("W", 4), "scepter": by_hand(PROSE, 4)}
    return data


def keep_set(client, data):
    """The path of a new set in the editor."""
    client.get("/sets")
    return start_set(client, "_own", cards_text=json.dumps(data))


class Letter(NamedTuple):
    """Its box is in mm from the top left corner. `grey` is 0 for black and 255 for white."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    points: float
    grey: float


class Page:
    def __init__(self, page):
        self._page = page
        self.width, self.height = (it * MM for it in page.get_size())

    def dots(self):
        """Rows of greys, DOTS_PER_MM to the mm."""
        return self._page.render(DOTS_PER_MM * MM, grayscale=True).to_numpy().squeeze().copy()

    def letters(self):
        text, found = self._page.get_textpage(), []
        matrix, colour = raw.FS_MATRIX(), [c_uint() for _ in "rgba"]
        for at in range(text.count_chars()):
            if (letter := chr(raw.FPDFText_GetUnicode(text, at))).isspace():
                continue
            left, bottom, right, top = (it * MM for it in text.get_charbox(at))
            raw.FPDFText_GetMatrix(text, at, matrix)
            raw.FPDFText_GetFillColor(text, at, *colour)
            points = raw.FPDFText_GetFontSize(text, at) * hypot(matrix.a, matrix.b)
            grey = sum(
                it.value * share for it, share in zip(colour, (0.3, 0.59, 0.11, 0), strict=True)
            )
            box = left, self.height - top, right, self.height - bottom
            found.append(Letter(letter, *box, points, grey))
        return found


def pages_of(pdf):
    return [Page(it) for it in pypdfium2.PdfDocument(pdf)]
