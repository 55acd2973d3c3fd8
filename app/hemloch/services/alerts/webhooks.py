"""Saving, testing and removing a player's webhook, and posting to it."""

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.model.credentials import Caller, digest
from hemloch.model.guards import require_player
from hemloch.model.refusal import Refusal
from hemloch.model.webhooks import Webhook, WebhookState, read_address
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.runtime.ids import new_id
from hemloch.runtime.webhooks import WebhookMessage, post
from hemloch.services.players.accounts import add_guest
from hemloch.services.players.devices import NewDevice
from hemloch.settings import Settings
from hemloch.storage import devices, eligibility, webhooks
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import current_language, use_language
from hemloch.wording.webhooks import sample_text


def with_settings(settings: Settings, webhook: Webhook) -> Webhook:
    """The host may have taken its service off the list since it was saved."""
    listed = webhook.is_listed(settings.webhook_origins)
    return webhook if listed else replace(webhook, state=WebhookState.UNLISTED, http_status=0)


def link_to(settings: Settings, webhook: Webhook, path: str) -> str:
    return (settings.public_address or webhook.origin) + path


async def find(runtime: Runtime, caller: Caller) -> Webhook | None:
    found = await runtime.db.read(webhooks.of_player, caller.player.id) if caller.player else None
    return found and with_settings(runtime.settings, found)


def _lock_owner(connection: Connection, player_id: str, device: str) -> None:
    """For a request that was let in before its device was signed out, as a deleted or suspended
    player's all are."""
    eligibility.lock_player(connection, player_id)
    if not devices.find(connection, device):
        raise Refusal("signed-out")


async def save(
    runtime: Runtime, caller: Caller, who: NewDevice, origin: str, address: str
) -> str | None:
    """It replaces any other. A browser with no player becomes a guest: returns its session."""
    service, url = read_address(address, runtime.settings.webhook_origins)
    session = None if caller.player else who.secret_for("guest")
    runtime.limits.spend(limits.SUBSCRIPTIONS, who.client)
    if session:
        runtime.limits.spend(limits.NEW_PLAYERS, who.client)
    device, language = digest(session) if session else caller.device, current_language().code

    def work(connection: Connection) -> None:
        player = add_guest(connection, who, session) if session else require_player(caller)
        _lock_owner(connection, player.id, device)
        was = webhooks.of_player(connection, player.id)
        # The same address keeps its id, and with it the alerts that it is owed.
        if not (kept := was.id if was and was.url == url else None):
            webhooks.drop(connection, player.id)
        where = service, url, device, origin[:300], language
        saved = Webhook(player.id, kept or new_id(), *where, WebhookState.UNTRIED, 0, now())
        webhooks.save(connection, saved)

    await runtime.db.write(work)
    return session


async def remove(runtime: Runtime, caller: Caller) -> None:
    player = require_player(caller)

    def work(connection: Connection) -> None:
        _lock_owner(connection, player.id, caller.device)
        webhooks.drop(connection, player.id)

    await runtime.db.write(work)


async def send_test(runtime: Runtime, caller: Caller, client: str, origin: str) -> Webhook:
    """Post once, and store what came of it. This starts a stopped webhook again."""
    player = require_player(caller)
    if not (webhook := await find(runtime, caller)):
        raise Refusal("no-such-webhook")
    if webhook.state == WebhookState.UNLISTED:
        return webhook
    with runtime.limits.spending(limits.WEBHOOK_TESTS, client):
        runtime.limits.spend(limits.WEBHOOK_TESTS_PER_PLAYER, player.id)
    webhook = replace(webhook, device=caller.device, origin=origin[:300])
    with use_language(language_for(webhook.language)):
        message = WebhookMessage(*sample_text(), link_to(runtime.settings, webhook, "/me"))
    result = await post(webhook, message)
    tested = replace(webhook, state=result.state, http_status=result.status)

    def work(connection: Connection) -> None:
        _lock_owner(connection, player.id, caller.device)
        stored = webhooks.of_player(connection, player.id)
        if stored and stored.id == tested.id:  # it may have been replaced meanwhile
            webhooks.save(connection, tested)

    await runtime.db.write(work)
    return tested
