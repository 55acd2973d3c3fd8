"""Where a text breaks into lines. CSS cannot shrink type to fit, so the server has to know."""

import re
import unicodedata
from typing import Final

_WIDTHS: Final = {
    letter: width
    for width, letters in {
        0.2: " ",
        0.25: "',.:;·‘’",
        0.3: "!([]ijl¡",
        0.35: ")-\\frt{|}",
        0.4: '"*/1IJ`cs',
        0.45: "357vyz“”",
        0.5: "2689?L_aegkox«»¿–",
        0.55: "$04CEFSTZ^bdhnpqu",
        0.6: "#<=>BGKPVY~",
        0.65: "+AOQRUXß…",
        0.7: "DHNw",
        0.85: "m",
        0.95: "MWæœжмфшщыюω",
    }.items()
    for letter in letters
}
"""In em: at least what each takes in the widest of the site's fonts."""
_BY_CATEGORY: Final = {"Ll": 0.75, "Mn": 0.0, "So": 1.4}
_ANY_OTHER: Final = 1.15


def width_of(text: str) -> float:
    """In em, and generous with letters that the site's fonts lack."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    plain = unicodedata.normalize("NFD", letter)[0] if letter < "\u0100" else letter
    return _WIDTHS.get(plain) or _BY_CATEGORY.get(unicodedata.category(letter), _ANY_OTHER)


def wrap(text: str, width: float) -> list[str]:
    """Lines of up to `width` em, which join to give `text`. A browser needs no more of them."""
    lines, used = [""], 0.0
    for word in re.findall(r"[^ ]+ *| +", text):
        if used and used + width_of(word.rstrip(" ")) > width:
            lines.append("")
            used = 0
        for letter in word:
            step = _letter_width(letter)
            if letter != " " and used + step > width:
                lines.append("")
                used = 0
            lines[-1] += letter
            used += step
    return lines
