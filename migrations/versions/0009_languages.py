"""Keep the language that a player has picked, and that of each browser's alerts."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("players", sa.Column("language", sa.Text))
    op.add_column("subscriptions", sa.Column("language", sa.Text))
