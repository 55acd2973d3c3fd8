"""What the host says about their own site. It is all plain text."""

from typing import Final

from msgspec import Struct

from hemloch.model.refusal import Refusal
from hemloch.text import is_blank, tidy

LONGEST: Final = {"name": 60, "contact": 200, "notice": 500, "privacy": 30_000, "legal": 30_000}
_ONE_LINE: Final = ("name", "contact")


class Site(Struct, frozen=True):
    name: str = ""
    contact: str = ""
    notice: str = ""
    privacy: str = ""
    legal: str = ""


def clean_site_text(field: str, typed: str) -> str:
    """Tidy lines, which may be none."""
    most = LONGEST[field]
    if len(typed) <= 4 * most:
        lines = [typed] if field in _ONE_LINE else typed.splitlines()
        if len(text := "\n".join(map(tidy, lines)).strip()) <= most:
            return "" if is_blank(text.replace("\n", "")) else text
    raise Refusal("too-long/site", most=most, field=field)
