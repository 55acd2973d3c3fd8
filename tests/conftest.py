import gc
import os
import shutil
from functools import cache

import pytest

pytest.register_assert_rewrite("tests.support")

from hemloch.runtime.context import open_runtime  # noqa: E402
from hemloch.settings import Settings  # noqa: E402
from hemloch.storage.connection import parse_url  # noqa: E402
from hemloch.storage.migrations import migrate  # noqa: E402
from hemloch.wording.catalogues import language_for  # noqa: E402
from hemloch.wording.language import use_language  # noqa: E402
from tests.support.browser import (  # noqa: E402
    DESKTOP,
    FAST_CLOCK,
    NO_PUSH_SERVICE,
    TIMEOUT_MS,
    force_goto,
)
from tests.support.passwords import use_cheap_hashes  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402
from tests.support.server import ADMIN_TOKEN, Server  # noqa: E402

pytest_plugins = ["tests.support.markers", "tests.support.scheduling"]

DATABASES = ["sqlite", "postgres"]


def pytest_configure():
    use_cheap_hashes()
    gc.set_threshold(50_000, 5, 50)  # as in a server


def pytest_collection_finish():
    """Otherwise every full garbage collection walks all the modules and collected tests."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("HEMLOCH_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr}"
    return report


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["en", "de"])
def language(request):
    """The test runs in English and in a second language. It is spoken, and this is its code."""
    with use_language(language_for(request.param)):
        yield request.param


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """`new_database(kind)` is the URL of an empty database."""

    def make(kind="sqlite"):
        if kind == "postgres":
            return request.getfixturevalue("postgres").new_database()
        return f"sqlite:///{tmp_path_factory.mktemp('database')}/hemloch.db"

    return make


@pytest.fixture(scope="session")
def migrated_database(request, new_database):
    """`migrated_database(kind)` is the URL of a database with the tables and no data. It is a
    copy of a template, which is far cheaper than migrating."""

    @cache
    def template(kind):
        migrate(url := parse_url(new_database(kind)))
        return url.database

    def make(kind="sqlite"):
        if kind == "postgres":
            return request.getfixturevalue("postgres").new_database(template(kind))
        shutil.copy(template(kind), parse_url(url := new_database()).database)
        return url

    return make


@pytest.fixture(params=DATABASES)
def database_url(request, new_database, migrated_database):
    """A database of each kind. It has no tables, unless the test also asks for `runtime`."""
    cluster = request.getfixturevalue("postgres") if request.param == "postgres" else None
    make = migrated_database if "runtime" in request.fixturenames else new_database
    url = make(request.param)
    yield url
    if cluster:
        cluster.drop(url)


@pytest.fixture
async def runtime(database_url):
    """The service layer on an empty database of each kind, for tests marked `anyio`."""
    async with open_runtime(Settings(database_url, ADMIN_TOKEN, rate_limits=False)) as opened:
        yield opened


@pytest.fixture
async def lite(migrated_database):
    """A runtime on SQLite alone, for what the kind of database has no part in."""
    settings = Settings(migrated_database(), ADMIN_TOKEN, rate_limits=False)
    async with open_runtime(settings, migrated=True) as opened:
        yield opened


@pytest.fixture
async def other(runtime):
    """A second server's runtime, on the same database."""
    async with open_runtime(runtime.settings, migrated=True) as opened:
        yield opened


@pytest.fixture(scope="session")
def shared_servers(new_database):
    started = {}

    def get(kind):
        if kind not in started:
            started[kind] = Server(new_database(kind)).start()
        return started[kind]

    yield get
    for running in started.values():
        running.close()


@pytest.fixture
def server(shared_servers):
    """A SQLite server that other tests use too."""
    return shared_servers("sqlite")


@pytest.fixture(params=DATABASES)
def each_server(request, shared_servers):
    """Like `server`, but the test runs on each kind of database."""
    return shared_servers(request.param)


@pytest.fixture
def own_server(migrated_database):
    """`own_server(database_url=None, *flags, **settings)` starts a server for this test alone."""
    started = []

    def start(database_url=None, *arguments, wait=True, **settings):
        url = database_url or migrated_database()
        started.append(Server(url, *arguments, **settings).launch())
        return started[-1].ready() if wait else started[-1]

    yield start
    for running in started:
        running.close()


@pytest.fixture
def new_page(browser):
    """`new_page(**context options)` is a page with its own cookies. Script errors, breaches of
    the Content-Security-Policy and requests to other hosts fail the test. Motion is reduced unless
    asked for, since animating without a GPU takes most of a core. A test taps faster than a person
    can see, so the clock that judges taps runs fast, unless the test keeps a `human_pace`."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_stranger(request):
        ours = ("http://127.0.0.1:", "https://127.0.0.1:")
        if request.url.startswith("http") and not request.url.startswith(ours):
            faults.append(request.url)

    def open_page(human_pace=False, **options):
        context = browser.new_context(
            **{"viewport": DESKTOP, "reduced_motion": "reduce", **options}
        )
        if not human_pace:
            context.add_init_script(FAST_CLOCK)
        context.add_init_script(NO_PUSH_SERVICE)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_breach)
        context.on("request", note_stranger)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        # Now and then Chromium never finishes closing a page that has just been touched.
        for page in context.pages:
            force_goto(page, "about:blank")
        context.close()
    assert not faults
