"""Add players, their devices, and the links that let a device in."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _owner() -> sa.ForeignKey:
    return sa.ForeignKey("players.id", ondelete="CASCADE")


def upgrade() -> None:
    for column in ("orange_player", "blue_player", "challenged"):
        op.add_column("matches", sa.Column(column, sa.Text))
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(it, sa.Text) for it in ("name", "key", "look", "password", "recovery")),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_players_key", "players", ["key"], unique=True)
    op.create_index("ix_players_look", "players", ["look"], unique=True)
    op.create_index("ix_players_at", "players", ["at", "id"])
    op.create_table(
        "devices",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, _owner(), nullable=False),
        sa.Column("agent", sa.Text),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("absorbs", sa.Text),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_devices_player", "devices", ["player_id"])
    op.create_table(
        "passes",
        sa.Column("player_id", sa.Text, _owner(), primary_key=True),
        sa.Column("purpose", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("used_by", sa.Text),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_passes_digest", "passes", ["digest"])
