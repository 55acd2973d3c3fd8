"""Sending the alerts that are due, from whichever server claims them first."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import Connection

from hemloch.model.alerts import Alert, AlertKind, Subscription
from hemloch.model.match import Match
from hemloch.model.refusal import Refusal
from hemloch.model.webhooks import Webhook
from hemloch.runtime import webhooks as webhook_posts
from hemloch.runtime.context import Runtime
from hemloch.runtime.push import TIMEOUT_SECONDS, Message, PushResult, shared_client
from hemloch.services.alerts.subscribing import require_known_service, subject_for
from hemloch.services.alerts.webhooks import link_to, with_settings
from hemloch.storage import alerts, subscriptions, webhooks
from hemloch.wording.alerts import alert_text
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import use_language

RETRY_SECONDS: Final = (1, 5, 30, 300, 1800)
_CLAIMED_MS: Final = 1000 * (TIMEOUT_SECONDS + 5)
_CLAIMED_AT_ONCE: Final = 100
_IN_FLIGHT: Final = 300
_TTL_SECONDS: Final = 7 * 86400
_ABOUT_TO_LEAVE_SECONDS: Final = 10

_Write: TypeAlias = Callable[[Connection], None]


class _News(NamedTuple):
    """It is worth delivering for `seconds`."""

    title: str
    body: str
    path: str
    seconds: int


def start(runtime: Runtime) -> None:
    runtime.scheduler.every(0, partial(send_due, runtime))


async def send_due(runtime: Runtime) -> None:
    """Each post is a task of its own, so a slow service holds up nothing else."""
    while room := min(_CLAIMED_AT_ONCE, _IN_FLIGHT - len(runtime.tasks.running("alert"))):
        soonest = await runtime.db.read(alerts.next_due)
        if soonest is None or soonest > (uptime := await runtime.uptime.now()):
            return
        claimed = await runtime.db.write(alerts.claim, uptime, uptime + _CLAIMED_MS, most=room)
        await _dispatch(runtime, claimed, uptime)
        if len(claimed) < room:
            return


async def _dispatch(runtime: Runtime, claimed: list[Alert], uptime: int) -> None:
    ids = {alert.subscription for alert in claimed}
    rematches = {alert.match_id for alert in claimed if alert.news == AlertKind.REMATCH}
    keys, found, earlier = await runtime.db.read(
        lambda it: (
            subscriptions.keys(it),
            subscriptions.with_ids(it, ids) | webhooks.with_ids(it, ids),
            alerts.matches_before(it, rematches),
        )
    )

    def can_reach(to: Subscription | Webhook) -> bool:
        """The settings may have changed since it was stored."""
        if isinstance(to, Webhook):
            return not with_settings(runtime.settings, to).is_stopped
        return to.key_id in keys and bool(require_known_service(runtime.settings, to.endpoint))

    async def send_or_skip(alert: Alert) -> _Write | None:
        """Start sending the alert, or return the write that postpones or drops it."""
        to = found.get(alert.subscription)
        # A page that shows a match goes on to its rematch by itself.
        tables = alert.match_id, earlier.get(alert.match_id, alert.match_id)
        visible = max(runtime.presence.visible_for(table, alert.seat) for table in tables)
        if to and 0 < visible <= _ABOUT_TO_LEAVE_SECONDS:
            due = uptime + int(1000 * visible)
            return partial(alerts.postpone, alert=alert, due=due, tries=alert.tries - 1)
        with suppress(Refusal):
            if to and can_reach(to) and not visible and alert.tries <= len(RETRY_SECONDS) + 1:
                match = await runtime.matches.fetch(alert.match_id)
                if alert.is_still_true(match):
                    with use_language(language_for(to.language)):
                        news = _news(match, alert, uptime)
                    if isinstance(to, Webhook):
                        post = partial(_post_to_webhook, runtime, alert, to, news)
                    else:
                        post = partial(_push, runtime, alert, to, keys[to.key_id], news)
                    runtime.tasks.start("alert", alert, post)
                    return None
        return partial(alerts.remove, alert=alert)

    if writes := [it for it in await asyncio.gather(*map(send_or_skip, claimed)) if it]:
        await runtime.db.write(lambda connection: [write(connection) for write in writes])


def _news(match: Match, alert: Alert, uptime: int) -> _News:
    left = None if match.deadline is None else max(0, match.deadline - uptime)
    on_the_clock = left and left - match.starts_in(uptime)
    title, body = alert_text(match, AlertKind(alert.news), alert.seat, on_the_clock)
    seconds = _TTL_SECONDS if left is None else min(_TTL_SECONDS, left // 1000 + 1)
    return _News(str(title), str(body), f"/m/{match.id}", seconds)


async def _push(runtime: Runtime, alert: Alert, to: Subscription, pem: str, news: _News) -> None:
    shown = msgspec.json.encode({"title": news.title, "body": news.body, "url": news.path})
    client, subject = (
        await asyncio.to_thread(shared_client),
        subject_for(runtime.settings, to.origin),
    )
    answer = await client.post(to, pem, subject, Message(shown, news.seconds))
    ended = partial(subscriptions.mark_ended, subscription_id=to.id)
    await _conclude(runtime, alert, answer, ended if answer.gone else None)


async def _post_to_webhook(runtime: Runtime, alert: Alert, to: Webhook, news: _News) -> None:
    link = link_to(runtime.settings, to, news.path)
    message = webhook_posts.WebhookMessage(news.title, news.body, link)
    state, status, answer = await webhook_posts.post(to, message)
    noted = partial(webhooks.set_state, webhook_id=to.id, state=state, status=status)
    await _conclude(runtime, alert, answer, noted)


async def _conclude(
    runtime: Runtime, alert: Alert, answer: PushResult, also: _Write | None
) -> None:
    again = answer.retry and alert.tries <= len(RETRY_SECONDS)
    uptime = await runtime.uptime.now()

    def conclude(connection: Connection) -> None:
        if again:
            due = uptime + 1000 * max(answer.retry_after, RETRY_SECONDS[alert.tries - 1])
            alerts.postpone(connection, alert, due, alert.tries)
        else:
            alerts.remove(connection, alert)
        if also:
            also(connection)

    await runtime.db.write(conclude)
