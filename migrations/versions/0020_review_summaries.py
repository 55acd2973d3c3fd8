"""Add a summary of each reviewed seat, and the queue for reviews in spare time."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    owner = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "review_summaries",
        sa.Column("match_id", sa.Text, owner, primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("losses", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "review_requests",
        sa.Column("holder", sa.Text, primary_key=True),
        sa.Column("matches_left", sa.Integer, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_review_requests_due", "review_requests", ["due"])
