"""The checks of the public address, the only one that the doctor contacts."""

import asyncio
from typing import TYPE_CHECKING, Final

import msgspec

from hemloch.model.hosting import Finding, ProbeAnswer
from hemloch.model.webhooks import host_of
from hemloch.services.alerts.subscribing import subject_for
from hemloch.settings import Settings
from hemloch.text import is_local_url, is_private_url, one_line, printable
from hemloch.wording.doctor import finding

if TYPE_CHECKING:
    import httpx

PROBE_PATH: Final = "/healthz/probe"
STREAM_PATH: Final = "/healthz/stream"
TOKEN_HEADER: Final = "hemloch-probe"
_TIMEOUT_SECONDS: Final = 4


async def check(settings: Settings, token: str, ignored_proxy: str) -> list[Finding]:
    """Whether it leads to a server on this database, with streams and the proxy's headers."""
    if url := settings.public_address:
        found, answer = await _probe(url, token)
    else:
        found = [finding("address/tunnel-ended" if settings.tunnel else "address/none")]
        answer = None
    if proxy := ignored_proxy or (answer and answer.ignored_proxy):
        found.append(finding("proxy/ignored", proxy=printable(proxy[:60])))
    elif answer and answer.forwarded:
        found.append(finding("proxy/ok"))
    elif answer:
        # Hemloch itself speaks no https, so there must be a proxy.
        found.append(finding("proxy/silent" if url.startswith("https:") else "proxy/none"))
    return found


async def _probe(url: str, token: str) -> tuple[list[Finding], ProbeAnswer | None]:
    import httpx

    try:
        tls, headers = await asyncio.to_thread(httpx.create_ssl_context), {TOKEN_HEADER: token}
    except OSError as error:
        return [finding("address/no-certificates", why=error.strerror)], None
    async with httpx.AsyncClient(verify=tls, trust_env=False, headers=headers) as client:
        try:
            status, body = await _first_chunk(client, "GET", url + PROBE_PATH)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            why = printable(one_line(str(error))) or f"no answer in {_TIMEOUT_SECONDS} s"
            return [finding("address/unreachable", url=url, why=why)], None
        try:
            answer = msgspec.json.decode(body, type=ProbeAnswer)
        except (msgspec.DecodeError, UnicodeError):
            key = "address/no-server" if status >= 500 else "address/other-site"
            return [finding(key, url=url, status=status)], None
        if not answer.is_ours:
            return [finding("address/other-server", url=url)], None
        try:
            status, body = await _first_chunk(client, "POST", url + STREAM_PATH)
        except (httpx.HTTPError, TimeoutError):
            body = b""
    reach = finding("address/private" if is_private_url(url) else "address/ok", url=url)
    return [reach, finding("streams/ok" if body.startswith(b"data:") else "streams/held")], answer


async def _first_chunk(client: "httpx.AsyncClient", method: str, url: str) -> tuple[int, bytes]:
    """No redirect is followed."""
    async with asyncio.timeout(_TIMEOUT_SECONDS), client.stream(method, url) as response:
        return response.status_code, await anext(response.aiter_bytes(), b"")


def check_webhooks(settings: Settings) -> Finding:
    if not settings.webhook_origins:
        return finding("webhooks/off")
    return finding("webhooks/ok", hosts=", ".join(map(host_of, settings.webhook_origins)))


def check_alerts(settings: Settings) -> Finding:
    url = settings.public_address
    if not settings.push_hosts:
        return finding("alerts/off")
    if not url.startswith("https:"):
        return finding("alerts/no-https")
    if is_local_url(subject_for(settings, url)):
        return finding("alerts/no-contact")
    return finding("alerts/temporary" if settings.tunnel else "alerts/ok")
