"""Players' webhooks. A player has at most one."""

from collections.abc import Collection

from msgspec.structs import asdict, replace
from sqlalchemy import ColumnElement, Connection, delete, select, update

from hemloch.model.webhooks import STOPPED, Webhook, WebhookService, WebhookState
from hemloch.storage import eligibility
from hemloch.storage.connection import save_rows
from hemloch.storage.deletions import DeletionKind, record_deletion
from hemloch.storage.schema import players, webhooks


def _where(connection: Connection, which: ColumnElement[bool]) -> list[Webhook]:
    """A language that the player has picked outranks the one in which they saved the webhook."""
    rows = connection.execute(select(webhooks, players.c.language).join(players).where(which))
    found = ((Webhook(*row[:-1]), row[-1]) for row in rows)
    return [
        replace(
            it,
            service=WebhookService(it.service),
            state=WebhookState(it.state),
            language=picked or it.language,
        )
        for it, picked in found
    ]


def of_player(connection: Connection, player_id: str) -> Webhook | None:
    return next(iter(_where(connection, webhooks.c.player_id == player_id)), None)


def with_ids(connection: Connection, ids: Collection[str]) -> dict[str, Webhook]:
    return {it.id: it for it in _where(connection, webhooks.c.id.in_(ids))}


def save(connection: Connection, webhook: Webhook) -> None:
    save_rows(connection, webhooks, [asdict(webhook)])


def drop(connection: Connection, player_id: str) -> None:
    dropping = delete(webhooks).where(webhooks.c.player_id == player_id)
    dropped = connection.scalars(dropping.returning(webhooks.c.id))
    record_deletion(connection, DeletionKind.WEBHOOK, *dropped)


def set_state(connection: Connection, webhook_id: str, state: WebhookState, status: int) -> None:
    """One that has stopped stays so, whatever a post that was under way comes to."""
    running = update(webhooks).where(webhooks.c.id == webhook_id, webhooks.c.state.not_in(STOPPED))
    connection.execute(running.values(state=state, http_status=status))


def transfer(connection: Connection, player_id: str, device: str, to: str) -> None:
    """For a browser that gets a new session."""
    theirs = webhooks.c.player_id == player_id, webhooks.c.device == device
    connection.execute(update(webhooks).where(*theirs).values(device=to))


def inherit(connection: Connection, player_id: str, guest_id: str) -> None:
    """A guest's webhook passes to the player whom they sign in as, unless that one has one."""
    if not (eligibility.ineligible(connection, [player_id]) or of_player(connection, player_id)):
        guests = update(webhooks).where(webhooks.c.player_id == guest_id)
        connection.execute(guests.values(player_id=player_id))
