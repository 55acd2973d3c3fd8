"""Add Web Push: the server's keys, browsers' subscriptions, and the alerts that are owed."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "push_keys",
        sa.Column("id", sa.Text, primary_key=True),
        *_texts("pem"),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "subscriptions",
        sa.Column("id", sa.Text, primary_key=True),
        *_texts("device", "endpoint", "p256dh", "auth", "key_id", "origin"),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_subscriptions_device", "subscriptions", ["device"])
    owner = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "alerts",
        sa.Column("match_id", sa.Text, owner, primary_key=True),
        sa.Column("subscription", sa.Text, primary_key=True),
        sa.Column("news", sa.Text, primary_key=True),
        *_texts("seat"),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    op.create_index("ix_alerts_due", "alerts", ["due"])
