"""Add the host's own texts, the last start of a server, and the state of the daily backup."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "site_texts", *_texts("name", "text"), sa.PrimaryKeyConstraint("name", name="pk_site_texts")
    )
    op.create_table(
        "last_start",
        sa.Column("id", sa.Integer, autoincrement=False, nullable=False),
        *_texts("token", "public_url", "tunnel_file", "backup_dir"),
        sa.PrimaryKeyConstraint("id", name="pk_last_start"),
    )
    times = ("made_at", "failed_at", "claimed_until")
    op.create_table(
        "last_backup",
        sa.Column("id", sa.Integer, autoincrement=False, nullable=False),
        *_texts("file", "error"),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in times),
        sa.PrimaryKeyConstraint("id", name="pk_last_backup"),
    )
