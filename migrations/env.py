"""Alembic's entry point. `hemloch.storage.migrations` hands it an open transaction.

The `alembic` command hands it none, and gets a scratch database with every revision so far.
"""

from alembic import context
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Connection, create_engine

from hemloch.storage.schema import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with create_engine("sqlite://").begin() as scratch:
        built = MigrationContext.configure(scratch)
        with Operations.context(built):
            for revision in reversed(list(context.script.walk_revisions())):
                revision.module.upgrade()
        built.stamp(context.script, "head")
        run(scratch)
