"""The site's addresses: where its links point, and by which one a request came."""

import re
from ipaddress import ip_address

from fastapi import Request

from hemloch.text import is_local_url
from hemloch.web.http.dependencies import runtime_of


def origin_of(request: Request) -> str:
    """Where links that leave the site should point, like `https://example.org`."""
    settings = runtime_of(request).settings
    if settings.public_address:
        return settings.public_address
    if settings.network_url and is_at_the_server(request):
        return settings.network_url
    own, seen = str(request.base_url).rstrip("/"), request.headers.get("referer", "").rstrip("/")
    # Our pages send only their origin as the referrer, and it has the port that a proxy dropped.
    return seen if seen.startswith(f"{own}:") and origin_has_host(seen, request.url.netloc) else own


def origin_has_host(origin: str, host: str) -> bool:
    """A proxy may leave the port out of Host. Cookies are shared among a host's ports anyway."""
    return bool(re.fullmatch(rf"https?://{re.escape(host)}(:\d+)?", origin, re.IGNORECASE))


def is_at_the_server(request: Request) -> bool:
    """Whether the browser runs on the server's own computer. A tunnel connects from there too, but
    always says for whom, and names its own host.
    """
    if not request.client or "x-forwarded-for" in request.headers:
        return False
    peer = ip_address(request.client.host.removeprefix("::ffff:"))
    return peer.is_loopback and is_local_url(str(request.base_url))


def ignored_proxy(request: Request) -> str:
    """The address of a proxy whose `X-Forwarded-For` does not count, or else nothing."""
    forwarded, peer = request.headers.get("x-forwarded-for"), request.client
    # An address that uvicorn took from the header has the port 0, unless the header gave one.
    if forwarded and peer and peer.port and f":{peer.port}" not in forwarded:
        return peer.host.removeprefix("::ffff:")
    return ""


def needs_secure_cookies(request: Request) -> bool:
    """A tunnel does not count: its host plays over plain http, at the server's own address."""
    configured = runtime_of(request).settings.public_url
    return request.url.scheme == "https" or configured.startswith("https:")
