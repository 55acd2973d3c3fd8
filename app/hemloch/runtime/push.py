"""Web Push: sealing a message (RFC 8291), signing for it (RFC 8292), and posting it (RFC 8030).

The libraries are imported on first use, so a server that sends no alert never loads them.
"""

import asyncio
import base64
import logging
import time
from functools import lru_cache
from typing import TYPE_CHECKING, Final, NamedTuple

from hemloch.model.alerts import Subscription
from hemloch.text import whole_number

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS: Final = 10
_HOUR: Final = 3600

log = logging.getLogger("hemloch.push")


class Message(NamedTuple):
    """At the service, it replaces an undelivered one of the same `topic`, and waits `seconds`."""

    body: bytes
    topic: str
    seconds: int


class Answer(NamedTuple):
    """`status` is 0 if there was none."""

    status: int
    retry_after: int = 0


def new_key() -> tuple[str, str]:
    """The public key as a browser takes it, and the private one as PEM."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    (vapid := Vapid()).generate_keys()
    point = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("="), vapid.private_pem().decode()


def _raw(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def are_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _raw(p256dh))
        return (len(_raw(p256dh)), len(_raw(auth))) == (65, 16)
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
        "Topic": message.topic,
        "Urgency": "high",
    }
    once = ec.generate_private_key(ec.SECP256R1())
    sealed = http_ece.encrypt(
        message.body, private_key=once, dh=_raw(to.p256dh), auth_secret=_raw(to.auth)
    )
    return httpx.Request("POST", url, headers=headers, content=sealed)


class Courier:
    """It follows no redirect, and reads no more of an answer than its head."""

    def __init__(self) -> None:
        import httpx

        self._tls = httpx.create_ssl_context()

    async def post(self, to: Subscription, pem: str, subject: str, message: Message) -> Answer:
        import httpx

        request = await asyncio.to_thread(_request, to, pem, subject, message)
        try:
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                httpx.AsyncClient(verify=self._tls) as client,
            ):
                response = await client.send(request, stream=True, follow_redirects=False)
        except (httpx.HTTPError, TimeoutError) as error:
            log.warning("no answer from %s: %s", request.url.host, type(error).__name__)
            return Answer(0)
        if not response.is_success:
            log.warning("%s answered %d", request.url.host, response.status_code)
        wait = whole_number(response.headers.get("retry-after", "")) or 0
        return Answer(response.status_code, min(wait, _HOUR))
