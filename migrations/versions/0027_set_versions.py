"""Give each user set a link that can be withdrawn, its kept versions, and a comparison."""

import hashlib
from contextlib import suppress

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def _set_id() -> sa.Column[str]:
    owner = sa.ForeignKey("my_sets.id", ondelete="CASCADE")
    return sa.Column("set_id", sa.Text, owner, primary_key=True)


def _version_id(set_draft: str) -> str:
    unmarked = {
        slug: {name: it for name, it in values.items() if name.partition(".")[0] != "changed"}
        for slug, values in msgspec.json.decode(set_draft, type=dict[str, dict[str, str]]).items()
    }
    return hashlib.sha256(msgspec.json.encode(unmarked, order="sorted")).hexdigest()[:16]


def _keep_first_versions() -> None:
    """Each set as it is now, so that its next change has something to be compared with."""
    connection = op.get_bind()
    reading = sa.text("SELECT manuscript FROM my_sets WHERE id = :set_id")
    keeping = sa.text(
        "INSERT INTO set_versions (set_id, id, number, set_draft, origin, at) "
        "SELECT id, :id, 1, manuscript, '', at FROM my_sets WHERE id = :set_id"
    )
    for set_id in connection.scalars(sa.text("SELECT id FROM my_sets")).all():
        set_draft = connection.scalar(reading, {"set_id": set_id})
        with suppress(msgspec.DecodeError):  # a damaged set must not stop the upgrade
            connection.execute(keeping, {"set_id": set_id, "id": _version_id(set_draft)})


def upgrade() -> None:
    op.add_column("my_sets", sa.Column("link", sa.Text))
    op.execute("UPDATE my_sets SET link = id")
    op.create_index("ix_my_sets_link", "my_sets", ["link"])
    op.create_table(
        "set_versions",
        _set_id(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("set_draft", sa.Text, nullable=False),
        sa.Column("origin", sa.Text),
        sa.Column("tested", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    _keep_first_versions()
    texts = ("id", "cards", "baseline", "tally", "status")
    op.create_table(
        "comparisons",
        _set_id(),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("played", "spent")),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_comparisons_status", "comparisons", ["status", "at"])
