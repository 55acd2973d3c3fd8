"""An alert in the format of ntfy, Discord or Slack, and what the service's answer means.

All text travels in a JSON body and never in a header. It may hold anybody's name, so none of it is
left for the service to read as markup, a mention or a link.
"""

import asyncio
import html
import re
from typing import Any, Final, NamedTuple
from urllib.parse import urlsplit

from hemloch.model.webhooks import Webhook, WebhookService, WebhookState
from hemloch.runtime.push import PushResult, shared_client
from hemloch.text import tidy

# Even fully escaped, these fit Discord's 2,000 characters, Slack's 3,000 and ntfy's 4,096 bytes.
_TITLE_LENGTH: Final = 120
_BODY_LENGTH: Final = 400
_SUPPRESS_EMBEDS: Final = 1 << 2
_GONE: Final = (401, 403, 404, 410)
_LINK: Final = re.compile(r"https?://[\w.:\[\]-]{1,260}/[\w/]*", re.ASCII)


class WebhookMessage(NamedTuple):
    title: str
    body: str
    link: str


class WebhookResult(NamedTuple):
    """`status` is the service's answer, or 0 if it gave none."""

    state: WebhookState
    status: int
    push: PushResult


def _inert(text: str, most: int) -> str:
    """One line, with a zero-width space inside whatever could be an address, a mention or an
    emoji's code. The apps find those in plain text too, and ntfy decodes `=?…?=` in a title."""
    line = tidy(text)
    line = line if len(line) <= most else f"{line[: most - 1]}…"
    return re.sub(r"[@#.:=](?=\S)", "\\g<0>\u200b", line)


def _for_discord(title: str, body: str, link: str) -> dict[str, Any]:
    def escaped(text: str) -> str:
        return re.sub(r"[\\*_~`|<>\[\]#@/]|^[-+]|:(?=\S)|(?<=\d)\.(?= )", r"\\\g<0>", text)

    lines = f"**{escaped(title)}**", escaped(body), link and f"<{link}>"
    return {
        "content": "\n".join(filter(None, lines)),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def _for_slack(title: str, body: str, link: str) -> dict[str, Any]:
    """`text` is what a notification shows, and `blocks` what the channel does."""
    text = html.escape(f"{title}\n{body}".strip(), quote=False)
    parts: list[dict[str, Any]] = [{"type": "plain_text", "text": text, "emoji": False}]
    if link:
        parts.append({"type": "mrkdwn", "text": f"<{link}>", "verbatim": True})
    return {
        "text": text,
        "blocks": [{"type": "section", "text": it} for it in parts],
        "mrkdwn": False,
        "parse": "none",
        "unfurl_links": False,
        "unfurl_media": False,
    }


def request_for(to: Webhook, message: WebhookMessage) -> tuple[str, dict[str, Any]]:
    """Where to post, and what."""
    title, body = _inert(message.title, _TITLE_LENGTH), _inert(message.body, _BODY_LENGTH)
    link = message.link if _LINK.fullmatch(message.link) else ""
    if to.service == WebhookService.SLACK:
        return to.url, _for_slack(title, body, link)
    if to.service == WebhookService.DISCORD:
        # Without `wait`, Discord does not say that it has dropped a message.
        return f"{to.url}{'&' if '?' in to.url else '?'}wait=true", _for_discord(title, body, link)
    # ntfy reads JSON only at its root, and shows plain text unless it is asked for Markdown.
    root = urlsplit(to.url)._replace(path="/").geturl()
    return root, {"topic": to.secret, "title": title, "message": body or title, "click": link}


async def post(to: Webhook, message: WebhookMessage) -> WebhookResult:
    client, (url, body) = await asyncio.to_thread(shared_client), request_for(to, message)
    secrets = to.secret, urlsplit(to.url).query.partition("=")[2]
    status, result = await client.post_json(url, body, secrets)
    if result.retry:
        state = WebhookState.BUSY if status else WebhookState.UNREACHABLE
    elif status in _GONE:
        state = WebhookState.GONE
    else:
        state = WebhookState.DELIVERED if 200 <= status < 300 else WebhookState.REFUSED
    return WebhookResult(state, status, result)
