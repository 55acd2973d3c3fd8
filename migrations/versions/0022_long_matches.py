"""Add stopped clocks, vacations, a match's scoreline and private notes."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    for column in (
        sa.Column("waited", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("stops", sa.Integer, nullable=False, server_default="0"),
        sa.Column("paused", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("orange_vacation", sa.BigInteger),
        sa.Column("blue_vacation", sa.BigInteger),
        sa.Column("scoreline", sa.Text),
    ):
        op.add_column("matches", column)
    for name in ("orange_vacation", "blue_vacation"):
        op.create_index(f"ix_matches_{name}", "matches", [name])
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "vacations",
        sa.Column("player_id", sa.Text, player, primary_key=True),
        sa.Column("at", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("until", sa.BigInteger, nullable=False),
    )
    match = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "notes",
        sa.Column("match_id", sa.Text, match, primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
