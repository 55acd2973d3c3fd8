"""What a player is told about their webhook."""

from collections.abc import Sequence
from typing import Final

from hemloch.model.webhooks import Webhook, WebhookService, WebhookState, service_at
from hemloch.text import join_list
from hemloch.wording.language import N_, _, current_language

SERVICE_NAMES: Final = {
    WebhookService.NTFY: "ntfy",
    WebhookService.DISCORD: "Discord",
    WebhookService.SLACK: "Slack",
}
_STATES: Final = {
    WebhookState.UNTRIED: N_("Nothing has been sent to it yet."),
    WebhookState.DELIVERED: N_("{service} took the latest message."),
    WebhookState.UNREACHABLE: N_(
        "This server could not reach {service} with the latest message. Alerts are still tried."
    ),
    WebhookState.BUSY: N_(
        "{service} was too busy for the latest message (error {status}). Alerts are still tried."
    ),
    WebhookState.REFUSED: N_(
        "{service} refused the latest message (error {status}). Check the address."
    ),
    WebhookState.GONE: N_(
        "Alerts to {service} have stopped: it no longer knows this address, or forbids posting"
        " there (error {status}). Enter another, or send a test to try again."
    ),
    WebhookState.SIGNED_OUT: N_(
        "Alerts to {service} have stopped, as the device that set them up was signed out. If this"
        " address is yours, send a test to start them again."
    ),
    WebhookState.UNLISTED: N_(
        "Alerts to {service} have stopped, as this server no longer posts to that address."
    ),
}


def state_text(webhook: Webhook) -> str:
    service, status = SERVICE_NAMES[webhook.service], str(webhook.http_status)
    return _(_STATES[webhook.state], service=service, status=status)


def services_text(origins: Sequence[str]) -> str:
    """Like "ntfy, Discord or Slack", or empty."""
    listed = {*map(service_at, origins)}
    names = [name for service, name in SERVICE_NAMES.items() if service in listed]
    return join_list(names, "or", current_language().locale)


def sample_text() -> tuple[str, str]:
    """The title and the body of a test."""
    return _("A test from Hemloch"), _("You will be told like this.")
