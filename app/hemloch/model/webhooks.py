"""A player's webhook: an ntfy topic, or a Discord or Slack channel, that also gets their alerts."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Final
from urllib.parse import parse_qsl, urlsplit

from msgspec import Struct

from hemloch.model.refusal import Refusal, RefusalKey
from hemloch.text import SENTENCE_ENDS, tidy

MAX_ADDRESS_LENGTH: Final = 500


class WebhookService(StrEnum):
    NTFY = auto()
    DISCORD = auto()
    SLACK = auto()


class WebhookState(StrEnum):
    """What came of the latest post, or why none is made. The values are stored."""

    UNTRIED = auto()
    DELIVERED = auto()
    UNREACHABLE = auto()
    BUSY = auto()
    REFUSED = auto()
    GONE = auto()
    SIGNED_OUT = "signed-out"
    UNLISTED = auto()  # follows from the settings, and is never stored


STOPPED: Final = (WebhookState.GONE, WebhookState.SIGNED_OUT, WebhookState.UNLISTED)
"""In these states it gets no alerts."""


class Webhook(Struct, frozen=True):
    """`url` is a secret. `device` last saved or tested it, with the site at `origin`.

    `http_status` is the service's latest answer, or 0.
    """

    player_id: str
    id: str
    service: WebhookService
    url: str
    device: str
    origin: str
    language: str
    state: WebhookState
    http_status: int
    at: int

    @property
    def is_stopped(self) -> bool:
        return self.state in STOPPED

    @property
    def is_failing(self) -> bool:
        return self.state not in (WebhookState.UNTRIED, WebhookState.DELIVERED)

    @property
    def secret(self) -> str:
        """The topic, or the token."""
        return urlsplit(self.url).path.rpartition("/")[2]

    @property
    def shown(self) -> str:
        """Enough of the address for its owner to know it again."""
        hidden = len(self.secret) - min(4, len(self.secret) // 4)
        return f"{urlsplit(self.url).netloc}/…{self.secret[hidden:]}"

    def is_listed(self, origins: Sequence[str]) -> bool:
        return any(self.url.startswith(f"{it}/") for it in origins)

    def __repr__(self) -> str:
        return f"Webhook({self.id})"


_HOSTS: Final = {"discord.com": WebhookService.DISCORD, "hooks.slack.com": WebhookService.SLACK}
_DISCORD_ALIASES: Final = re.compile(r"((www|ptb|canary)\.)?discord(app)?\.com")
_ADDRESS: Final = re.compile(
    r"(?:(?:https?|ntfy)://)?(?P<host>[a-z0-9.-]+(?::[0-9]{1,5})?)(?P<path>/[^?#]*)?"
    r"(?:\?(?P<query>[^#]*))?(?:#.*)?",
    re.ASCII | re.IGNORECASE,
)
_PATHS: Final = {
    WebhookService.DISCORD: r"/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)(?:/slack|/github)?/?",
    WebhookService.SLACK: r"/services/(\w+/\w+/\w+)/?",
    # The words are pages of ntfy itself.
    WebhookService.NTFY: r"/(?!(?:docs|static|file|app|metrics|account|settings|signup|login|v1)"
    r"(?:/|$))([\w-]{1,64})(?:/(?:json|sse|raw|ws|publish|send|trigger))?/?",
}
_PREFIXES: Final = {WebhookService.DISCORD: "/api/webhooks/", WebhookService.SLACK: "/services/"}
_KEPT_PARAMETERS: Final = {WebhookService.DISCORD: "thread_id", WebhookService.NTFY: "auth"}
_BAD_PATHS: Final[dict[WebhookService, RefusalKey]] = {
    WebhookService.NTFY: "bad-webhook/ntfy",
    WebhookService.DISCORD: "bad-webhook/discord",
    WebhookService.SLACK: "bad-webhook/slack",
}


def host_of(origin: str) -> str:
    return origin.partition("://")[2]


def service_at(origin: str) -> WebhookService:
    """Any host but Discord's and Slack's is taken for an ntfy."""
    return _HOSTS.get(host_of(origin), WebhookService.NTFY)


def read_address(pasted: str, origins: Sequence[str]) -> tuple[WebhookService, str]:
    """The service and the address to store. That is put together afresh, from one of the listed
    `origins` and plain characters, so no URL parser can read another host from it."""
    if not origins:
        raise Refusal("no-webhooks")
    if len(pasted) > MAX_ADDRESS_LENGTH:
        raise Refusal("bad-webhook/long", most=MAX_ADDRESS_LENGTH)
    text = tidy(pasted).lstrip("<(\"'`“„‘»« ").rstrip(SENTENCE_ENDS + "`“")
    if "/" in text.strip("/"):
        text = text.replace(" ", "")  # a long address may have been wrapped
    elif text and (ntfy := [it for it in origins if service_at(it) == WebhookService.NTFY]):
        text = f"{host_of(ntfy[0])}/{text.strip('/')}"
    if not (found := _ADDRESS.fullmatch(text)) or "/" not in text:
        raise Refusal("bad-webhook")
    host, path = found["host"].lower().removesuffix(":443"), found["path"] or ""
    host = "discord.com" if _DISCORD_ALIASES.fullmatch(host) else host
    if not (origin := next((it for it in origins if host_of(it) == host), None)):
        raise Refusal("bad-webhook/host", host=host, choices=[*map(host_of, origins)])
    # A host's own relay may speak any of the three.
    for service in [_HOSTS[host]] if host in _HOSTS else WebhookService:
        if secret := re.fullmatch(_PATHS[service], path, re.ASCII):
            query = _kept_query(service, found["query"] or "")
            return service, f"{origin}{_PREFIXES.get(service, '/')}{secret[1]}{query}"
    raise Refusal(_BAD_PATHS[service_at(origin)])


def _kept_query(service: WebhookService, query: str) -> str:
    """A Discord thread, or the credentials for a protected topic. Any other is dropped."""
    name = _KEPT_PARAMETERS.get(service)
    if not name or not (value := dict(parse_qsl(query)).get(name, "").rstrip("=")):
        return ""
    if not re.fullmatch(r"[\w-]+", value, re.ASCII):
        raise Refusal("bad-webhook")
    return f"?{name}={value}"
