"""Add the card sets that people keep in the editor, and their balance reports."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "my_sets",
        sa.Column("id", sa.Text, primary_key=True),
        *_texts("holder", "name", "manuscript", "stamps"),
        *_counts("mistakes", "rev"),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_my_sets_holder", "my_sets", ["holder"])
    owner = sa.ForeignKey("my_sets.id", ondelete="CASCADE")
    op.create_table(
        "trials",
        sa.Column("set_id", sa.Text, owner, primary_key=True),
        *_texts("id", "cards", "tally", "status"),
        *_counts("played", "spent"),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_trials_status", "trials", ["status", "at"])
