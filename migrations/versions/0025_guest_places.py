"""Count how often a guest's place was given back, and note whom a guest who left signed in as."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("league_members", sa.Column("given_back", sa.Integer))
    op.add_column("league_members", sa.Column("heir", sa.Text))
    op.create_index("ix_league_members_heir", "league_members", ["heir"])
