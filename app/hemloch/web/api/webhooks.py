"""The routes for a player's webhook."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from hemloch.model.guards import require_named
from hemloch.model.webhooks import MAX_ADDRESS_LENGTH, Webhook, host_of
from hemloch.services.alerts import webhooks
from hemloch.services.players.devices import NewDevice
from hemloch.views.webhooks import WebhookView, webhook_view
from hemloch.web.api.bodies import json_response, read_body
from hemloch.web.api.operations import ApiCall, operation
from hemloch.web.http.origins import origin_of


class WebhookBody(Struct, frozen=True):
    """`address` is an ntfy topic or its address, or that of a Discord or Slack webhook."""

    address: Annotated[str, Meta(description=f"At most {MAX_ADDRESS_LENGTH} characters")]


class OwnWebhook(Struct, frozen=True):
    """`hosts` are those that this server posts to."""

    webhook: WebhookView | None
    hosts: list[str]


def _answer(call: ApiCall, webhook: Webhook | None) -> Response:
    hosts = [*map(host_of, call.runtime.settings.webhook_origins)]
    return json_response(OwnWebhook(webhook_view(webhook) if webhook else None, hosts))


@operation("GET", "/me/webhook", OwnWebhook)
async def own_webhook(call: ApiCall) -> Response:
    """Where your alerts also go, and what came of the latest."""
    require_named(call.caller)
    return _answer(call, await webhooks.find(call.runtime, call.caller))


@operation("POST", "/me/webhook", OwnWebhook, body=WebhookBody, refusals=(422, 429))
async def save_webhook(call: ApiCall) -> Response:
    """Send your alerts to this address, in place of any other. Nothing is posted yet."""
    require_named(call.caller)
    body, who = await read_body(call.request, WebhookBody), NewDevice(call.client)
    await webhooks.save(call.runtime, call.caller, who, origin_of(call.request), body.address)
    return await own_webhook(call)


@operation("POST", "/me/webhook/test", OwnWebhook, refusals=(429,))
async def test_webhook(call: ApiCall) -> Response:
    """Post a test, and wait up to ten seconds for what comes of it."""
    require_named(call.caller)
    origin = origin_of(call.request)
    return _answer(call, await webhooks.send_test(call.runtime, call.caller, call.client, origin))


@operation("POST", "/me/webhook/remove", OwnWebhook)
async def remove_webhook(call: ApiCall) -> Response:
    """Forget the address. No more alerts go there."""
    require_named(call.caller)
    await webhooks.remove(call.runtime, call.caller)
    return _answer(call, None)
