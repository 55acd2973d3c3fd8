"""Find a player's open matches and offers of a rematch without reading their finished ones."""

from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    for seat in ("orange", "blue"):
        columns = [f"{seat}_player", "status", "offer"]
        op.create_index(f"ix_matches_{seat}_pending", "matches", columns)
