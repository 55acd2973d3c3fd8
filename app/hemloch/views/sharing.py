"""A link to hand to another device."""

import ipaddress
from urllib.parse import urlsplit

import segno
from markupsafe import Markup
from msgspec import Struct


class Share(Struct, frozen=True):
    url: str

    @property
    def local(self) -> bool:
        """Whether the address means "this machine", and so is no use on any other."""
        host = (urlsplit(self.url).hostname or "").rstrip(".")
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return host.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def qr(self) -> Markup:
        code = segno.make_qr(self.url, error="m")
        return Markup(code.svg_inline(omitsize=True, dark="#0e0b18", light="#fff", border=4))
