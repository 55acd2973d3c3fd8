from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from hemloch.storage.connection import opened, parse_url, reading
from hemloch.storage.migrations import migrate
from hemloch.storage.schema import metadata


def test_migrations_run_at_once_give_exactly_the_models(database_url):
    url = parse_url(database_url)
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        list(pool.map(migrate, [url] * 3))
    with opened(url) as engine, reading(engine) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
