"""Web Push: encrypting a message (RFC 8291), signing it (RFC 8292), and posting it (RFC 8030).
Webhooks are posted by the same client.

The libraries are imported on first use, so a server that sends no alert never loads them.
"""

import asyncio
import base64
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final, NamedTuple
from urllib.parse import urlsplit

from hemloch.model.alerts import Subscription
from hemloch.text import one_line, printable, whole_number

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS: Final = 10
_HOUR: Final = 3600
_REASON_LENGTH: Final = 300
_THROTTLED: Final = (406, 429)  # Microsoft's, and everyone else's

log = logging.getLogger("hemloch.push")


class Message(NamedTuple):
    """The push service keeps it for up to `seconds`.

    It has no `Topic`: Google keeps messages of only four topics for a device, and after 20 of them
    lets one through every three minutes. The service worker keeps one notification for a match.
    """

    body: bytes
    seconds: int


class PushResult(NamedTuple):
    """`retry` means that it may get through after `retry_after` seconds; `gone`, that the
    subscription has ended.
    """

    retry: bool
    retry_after: int = 0
    gone: bool = False


def new_key() -> tuple[str, str]:
    """The public key as a browser takes it, and the private one as PEM."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    (vapid := Vapid()).generate_keys()
    point = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("="), vapid.private_pem().decode()


def _decode_key(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def are_valid_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode_key(p256dh))
        return (len(_decode_key(p256dh)), len(_decode_key(auth))) == (65, 16)
    except ValueError:
        return False


@lru_cache(maxsize=64)
def _authorization(pem: str, audience: str, subject: str, hour: int) -> str:
    """One token serves an hour, as Apple asks. Any service refuses an expiry a day or more away."""
    from py_vapid import Vapid

    # The library's own check of the subject turns down an address with a port or a path.
    vapid = Vapid(Vapid.from_pem(pem.encode()).private_key, conf={"no-strict": True})
    claims = {"aud": audience, "sub": subject, "exp": (hour + 12) * _HOUR}
    return str(vapid.sign(claims)["Authorization"])


def _request(to: Subscription, pem: str, subject: str, message: Message) -> "httpx.Request":
    import http_ece
    import httpx
    from cryptography.hazmat.primitives.asymmetric import ec

    url = httpx.URL(to.endpoint)
    audience, hour = f"https://{url.netloc.decode()}", int(time.time()) // _HOUR
    headers = {
        "Authorization": _authorization(pem, audience, subject, hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(message.seconds),
        "Urgency": "high",
    }
    ephemeral = ec.generate_private_key(ec.SECP256R1())
    dh, auth = _decode_key(to.p256dh), _decode_key(to.auth)
    encrypted = http_ece.encrypt(message.body, private_key=ephemeral, dh=dh, auth_secret=auth)
    return httpx.Request("POST", url, headers=headers, content=encrypted)


def _retry_after(header: str) -> int:
    """The header is a number of seconds, or a date."""
    seconds = whole_number(header) or 0
    with suppress(ValueError, OverflowError):
        seconds = int(parsedate_to_datetime(header).timestamp() - time.time())
    return max(0, min(seconds, _HOUR))


def _result(response: "httpx.Response") -> PushResult:
    status, headers = response.status_code, response.headers
    throttled = status in _THROTTLED or headers.get("x-wns-status") == "channelthrottled"
    later = throttled or status == 408 or response.is_server_error
    return PushResult(later, _retry_after(headers.get("retry-after", "")), status in (404, 410))


def _reason(secrets: Iterable[str], response: "httpx.Response", body: bytes) -> str:
    """Why a message was refused, without the address's secrets. Microsoft says it in a header."""
    reason = response.headers.get("x-wns-error-description") or body.decode(errors="replace")
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        reason = reason.replace(secret, "…")
    return printable(one_line(reason)[:_REASON_LENGTH]) or "no reason given"


class PushClient:
    """Follows no redirect, and reads only a response's headers and the start of an error body."""

    def __init__(self) -> None:
        import httpx

        self._tls = httpx.create_ssl_context()

    async def post(self, to: Subscription, pem: str, subject: str, message: Message) -> PushResult:
        request = await asyncio.to_thread(_request, to, pem, subject, message)
        endpoint = urlsplit(to.endpoint)
        secret = endpoint.query or endpoint.path.rpartition("/")[2] or to.endpoint
        return (await self._send(request, [secret]))[1]

    async def post_json(
        self, url: str, body: object, secrets: Iterable[str]
    ) -> tuple[int, PushResult]:
        import httpx

        headers = {"User-Agent": "Hemloch"}
        return await self._send(httpx.Request("POST", url, headers=headers, json=body), secrets)

    async def _send(
        self, request: "httpx.Request", secrets: Iterable[str]
    ) -> tuple[int, PushResult]:
        """The answer's status, or 0 if none came, and what it means. No secret is logged."""
        import httpx

        response, body = None, b""
        try:
            # One limit covers the whole exchange. httpx's own would end each phase after 5 s.
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                httpx.AsyncClient(verify=self._tls, timeout=None) as client,
            ):
                response = await client.send(request, stream=True, follow_redirects=False)
                if not response.is_success:
                    body = await anext(response.aiter_raw(4096), b"")
        except (httpx.HTTPError, TimeoutError) as error:
            if response is None:
                log.warning("no answer from %s: %s", request.url.host, type(error).__name__)
                return 0, PushResult(retry=True)
        assert response is not None
        answer = _result(response)
        if answer.retry or not response.is_success:
            reason = _reason(secrets, response, body)
            log.warning("%s answered %d: %s", request.url.host, response.status_code, reason)
        return response.status_code, answer


shared_client: Final = cache(PushClient)
"""Its first call reads the trusted certificates, so make it in a thread."""
