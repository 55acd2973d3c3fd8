"""Let a league wait for its organiser between rounds, and its members be guests or sit out."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column(
        "leagues", sa.Column("paced", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("leagues", sa.Column("break_since", sa.BigInteger))
    op.add_column("leagues", sa.Column("break_until", sa.BigInteger))
    op.create_index("ix_leagues_break_until", "leagues", ["break_until"])
    op.add_column("league_members", sa.Column("sits_out", sa.Integer))
    for name in ("guest_name", "guest_key", "guest_look"):
        op.add_column("league_members", sa.Column(name, sa.Text))
