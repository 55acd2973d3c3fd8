"""Find the match that a rematch follows, and drop the links to rematches that were deleted."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_index("ix_matches_rematch", "matches", ["rematch"])
    op.execute(
        "UPDATE matches SET rematch = NULL, rev = rev + 1 WHERE rematch IS NOT NULL "
        "AND NOT EXISTS (SELECT 1 FROM matches AS later WHERE later.id = matches.rematch)"
    )
