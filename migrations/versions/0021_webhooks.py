"""Add each player's webhook: an ntfy topic, or a Discord or Slack channel, for their alerts."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    texts = ("id", "service", "url", "device", "origin", "language", "state")
    op.create_table(
        "webhooks",
        sa.Column("player_id", sa.Text, owner, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        sa.Column("http_status", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_webhooks_id", "webhooks", ["id"])
