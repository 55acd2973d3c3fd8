"""A link to hand to another device."""

from typing import Literal

import segno
from markupsafe import Markup
from msgspec import Struct

from hemloch.text import is_local_url, is_private_url


class ShareLink(Struct, frozen=True):
    """It is `temporary` if its address ends when the server stops."""

    url: str
    temporary: bool = False

    @property
    def reach(self) -> Literal["computer", "network", "anywhere"]:
        if is_local_url(self.url):
            return "computer"
        return "network" if is_private_url(self.url) else "anywhere"

    @property
    def qr(self) -> Markup:
        code = segno.make_qr(self.url, error="m")
        return Markup(code.svg_inline(omitsize=True, dark="#0e0b18", light="#fff", border=4))
