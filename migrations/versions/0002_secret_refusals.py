"""Mark the refused moves that may show a Cohort."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "refusals", sa.Column("secret", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    # The rows from before have only their English words to go by.
    said = "lower(steps || ' ' || reason)"
    op.execute(f"UPDATE refusals SET secret = ({said} LIKE '%deploy%' OR {said} LIKE '%cohort%')")
