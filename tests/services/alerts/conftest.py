import pytest

from tests.support.push import PushService
from tests.support.server import Server
from tests.support.webhooks import WebhookServices


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    running = PushService(tmp_path_factory.mktemp("push"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in running.environment.items():
            patch.setenv(name, value)
        yield running
    running.close()


@pytest.fixture(scope="module")
def pushing(service, new_database):
    """A server that may post to the stand-in, and to nothing else."""
    server = Server(
        new_database(), push_hosts=service.host, push_contact="host@example.org"
    ).start()
    yield server
    server.close()


@pytest.fixture(scope="module")
def services():
    running = WebhookServices()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NO_PROXY", "no_proxy"):
            patch.setenv(name, "*")
        yield running
    running.close()


@pytest.fixture(scope="module")
def hooked(services, new_database):
    """A server whose webhooks may be at the stand-in, and nowhere else."""
    server = Server(new_database(), webhook_hosts=services.origin, log_level="debug").start()
    yield server
    server.close()
