import shutil

import pytest

from hemloch.runtime.context import open_runtime
from hemloch.settings import Settings
from hemloch.storage.connection import parse_url
from hemloch.storage.migrations import migrate
from tests.support.server import ADMIN_TOKEN


@pytest.fixture(scope="session")
def migrated(new_database):
    migrate(url := parse_url(new_database()))
    return url.database


@pytest.fixture
async def lite(migrated, new_database):
    """A runtime on SQLite alone, for what the kind of database has no part in."""
    shutil.copy(migrated, parse_url(url := new_database()).database)
    async with open_runtime(Settings(url, ADMIN_TOKEN, rate_limits=False), migrated=True) as opened:
        yield opened
