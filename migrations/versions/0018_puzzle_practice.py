"""Keep each player's puzzle streak, and when each practised mistake comes round again."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "puzzle_streaks",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("until", sa.Integer, nullable=False),
        sa.Column("days", sa.Integer, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_puzzle_streaks"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_puzzle_streaks_player_id", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "repetitions",
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("step", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("due", sa.BigInteger),
        sa.PrimaryKeyConstraint("match_id", "step", name="pk_repetitions"),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_repetitions_match_id", ondelete="CASCADE"
        ),
    )
