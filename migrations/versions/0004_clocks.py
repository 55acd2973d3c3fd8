"""Add clocks, their deadlines, and the uptime that they run on."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("matches", sa.Column("clock", sa.Text))
    op.add_column("matches", sa.Column("since", sa.BigInteger, nullable=False, server_default="0"))
    owner = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "deadlines",
        sa.Column("match_id", sa.Text, owner, primary_key=True),
        sa.Column("due", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_deadlines_due", "deadlines", ["due"])
    op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("counted", sa.BigInteger, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
