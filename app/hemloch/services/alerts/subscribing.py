"""Which browsers want alerts, and where the server will post one."""

import re
from fnmatch import fnmatchcase
from typing import Final

from msgspec.structs import replace
from sqlalchemy import Connection

from hemloch.model.alerts import ENDED_KEY_ID, Subscription
from hemloch.model.credentials import Caller, digest
from hemloch.model.refusal import Refusal
from hemloch.runtime import limits, push
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.settings import Settings
from hemloch.storage import subscriptions
from hemloch.text import is_local_url
from hemloch.wording.language import current_language

MAX_ENDPOINT_LENGTH: Final = 2000
# Stricter than URL syntax, so that no URL parser can read a different host from it.
_ENDPOINT: Final = re.compile(r"https://([a-z0-9][a-z0-9.-]{0,252}(?::[0-9]{1,5})?)/[!-~]*")


async def public_key(runtime: Runtime) -> str:
    """The server's VAPID key, which is generated on first use."""

    def make(connection: Connection) -> dict[str, str]:
        if not subscriptions.keys(connection):
            subscriptions.add_key(connection, *push.new_key(), now())
        return subscriptions.keys(connection)

    return next(iter(await runtime.db.read(subscriptions.keys) or await runtime.db.write(make)))


def require_known_service(settings: Settings, endpoint: str) -> str:
    """Returns its host."""
    if len(endpoint) > MAX_ENDPOINT_LENGTH or not (found := _ENDPOINT.fullmatch(endpoint)):
        raise Refusal("bad-subscription", most=MAX_ENDPOINT_LENGTH)
    host = found[1].removesuffix(":443")
    if not any(fnmatchcase(host, known.removesuffix(":443")) for known in settings.push_hosts):
        raise Refusal("bad-subscription/host", host=host)
    return host


def subject_for(settings: Settings, origin: str) -> str:
    """The VAPID subject: the operator's contact address, or else the site's."""
    return settings.push_contact or re.sub("^http:", "https:", settings.public_address or origin)


async def subscribe(
    runtime: Runtime,
    browser: Caller,
    client: str,
    origin: str,
    endpoint: str,
    keys: tuple[str, str, str],
) -> None:
    """`keys` are the browser's p256dh and auth, and the server key that it subscribed with.

    Pages send this repeatedly, which restores a lost subscription and otherwise writes nothing.
    """
    if not browser.secret:
        raise Refusal("no-cookie")
    host, (p256dh, auth, key_id) = require_known_service(runtime.settings, endpoint), keys
    if max(map(len, keys)) > 100 or not push.are_valid_keys(p256dh, auth):
        raise Refusal("bad-subscription", most=MAX_ENDPOINT_LENGTH)
    if host.endswith(".apple.com") and is_local_url(subject_for(runtime.settings, origin)):
        raise Refusal("bad-subscription/contact")
    device, language = browser.device or browser.digest, current_language().code
    wanted = Subscription(digest(endpoint), device, endpoint, *keys, origin[:300], now(), language)

    def find(connection: Connection) -> Subscription | None:
        if key_id not in subscriptions.keys(connection):
            raise Refusal("stale/push-key")
        return subscriptions.with_ids(connection, [wanted.id]).get(wanted.id)

    stored = await runtime.db.read(find)
    if stored and stored.key_id == ENDED_KEY_ID:
        await runtime.db.write(subscriptions.drop, stored.id)
        raise Refusal("stale/subscription")
    if not stored or replace(stored, at=wanted.at) != wanted:
        runtime.limits.spend(limits.SUBSCRIPTIONS, client)
        await runtime.db.write(subscriptions.save, wanted)


async def unsubscribe(runtime: Runtime, browser: Caller) -> None:
    await runtime.db.write(subscriptions.drop_for, [browser.device, browser.digest])
