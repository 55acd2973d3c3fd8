"""A webhook as its owner sees it: on the page, in the API and in their data."""

from collections.abc import Sequence

from msgspec import Struct

from hemloch.model.webhooks import Webhook, WebhookService, WebhookState, host_of, service_at
from hemloch.wording.webhooks import SERVICE_NAMES, services_text, state_text


class WebhookView(Struct, frozen=True):
    """`address` is only a part of it. `http_status` is the service's latest answer, and `detail`
    says `state` in words. While it is `stopped` it gets no alerts."""

    service: WebhookService
    address: str
    state: WebhookState
    stopped: bool
    http_status: int | None
    detail: str


class WebhookChoices(Struct, frozen=True):
    """The `origins` that this server posts to."""

    origins: Sequence[str] = ()

    @property
    def text(self) -> str:
        return services_text(self.origins)

    def name(self, service: str) -> str:
        return SERVICE_NAMES[WebhookService(service)]

    def host(self, service: str) -> str:
        """The first that is listed for that service, if any."""
        return next((host_of(it) for it in self.origins if service_at(it) == service), "")


def webhook_view(webhook: Webhook) -> WebhookView:
    status, detail = webhook.http_status or None, state_text(webhook)
    return WebhookView(
        webhook.service, webhook.shown, webhook.state, webhook.is_stopped, status, detail
    )
