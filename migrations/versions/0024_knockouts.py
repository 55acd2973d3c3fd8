"""Let a league end in a final, and a pairing have a place in a bracket."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("leagues", sa.Column("final", sa.Integer))
    op.add_column("league_pairings", sa.Column("slot", sa.Integer))
