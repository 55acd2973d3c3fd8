import os
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from hemloch.cli.main import run
from hemloch.services.computer import health
from hemloch.services.doctor import address
from hemloch.settings import Settings
from tests.support.api import bearer
from tests.support.programs import free_port
from tests.support.server import ADMIN_TOKEN, ROOT, environment


@pytest.fixture
def doctor(monkeypatch, capsys):
    """`doctor(url, **settings)` gives its lines by topic. Its exit status must fit them."""

    async def try_a_worker():
        return check.kernel

    def check(url, **settings):
        for name, value in environment(url, **settings).items():
            monkeypatch.setenv(name, value)
        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
            status = thread.submit(run, ["doctor"]).result()
        report = capsys.readouterr().out.replace("\n       ", " ")
        assert status == ("FAULT" in report)
        return {line[7:].partition(":")[0]: line for line in report.splitlines()[:-2]}

    check.kernel = "", ""
    monkeypatch.setattr(health, "try_a_worker", try_a_worker)
    return check


def faults(report):
    return {topic: line for topic, line in report.items() if line.startswith("FAULT")}


def file_of(url):
    return Path(url.removeprefix("sqlite:///"))


@contextmanager
def proxy_to(server, headers=(), status=None):
    """Its address. It waits for each answer to end, unless it has a `status` of its own."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = {address.TOKEN_HEADER: self.headers[address.TOKEN_HEADER], **dict(headers)}
            self.send_response(status or 200)
            self.end_headers()
            self.wfile.write(
                b"<html>" if status else server.http.get(self.path, headers=sent).content
            )

        def do_POST(self):
            self.send_response(200)
            self.end_headers()
            self.rfile.read(1)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()


def test_a_sound_server_has_no_fault(each_server, doctor):
    report = doctor(each_server.database_url, public_url=each_server.url)
    assert not faults(report)
    assert {"Database", "Computer", "Backup", "Address", "Streams", "Proxy", "Alerts"} <= set(
        report
    )


def test_it_makes_and_migrates_no_database(doctor, tmp_path):
    url = f"sqlite:///{tmp_path}/hemloch.db"
    assert "there is no database" in faults(doctor(url))["Database"]
    assert list(tmp_path.iterdir()) == []
    shutil.copy(ROOT / "tests" / "released" / "1.1.0.db", file_of(url))
    file_of(url).chmod(0o600)
    for _ in range(2):
        assert "has schema 0009" in doctor(url)["Database"]
    with closing(sqlite3.connect(file_of(url))) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "upgrade Hemloch" in faults(doctor(url))["Database"]


def test_each_fault_of_the_machine_is_named(doctor, migrated_database, monkeypatch):
    file = file_of(url := migrated_database())
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO last_backup VALUES (1, ?, '', 1, 0, 0)", (str(file),))
    file.chmod(0o644)
    doctor.kernel = "the computer cannot run here", ""
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=50_000_000))
    found = faults(doctor(url, backup_dir=""))
    assert set(found) == {"Files", "Disk", "Backup", "Computer"}
    assert f"chmod o= {file}" in found["Files"] and "50 MB" in found["Disk"]
    with file.open("r+b") as damaged:
        damaged.seek(20 * 4096)
        damaged.write(b"\xff" * 4096)
    assert "Database" in faults(doctor(url))
    assert "HEMLOCH_LOG_LEVEL" in faults(doctor(url, log_level="loud"))["Settings"]


def test_a_file_that_root_has_put_in_the_servers_folder(doctor, migrated_database, monkeypatch):
    file, real = file_of(url := migrated_database()), Path.stat

    def stat(path, **options):
        mode, inode, device, links, _, _, *rest = real(path, **options)
        owner = 0 if path == file else 999
        return os.stat_result((mode, inode, device, links, owner, owner, *rest))

    monkeypatch.setattr(Path, "stat", stat)
    assert f"chown 999:999 {file}" in faults(doctor(url))["Files"]


def test_unreadable_certificates_are_one_fault(server, doctor, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    assert "SSL_CERT_FILE" in faults(doctor(server.database_url, public_url=server.url))["Address"]


def test_a_mistyped_database_is_not_blamed_on_the_address(server, doctor, tmp_path):
    url = f"sqlite:///{tmp_path}/mistyped.db"
    assert set(faults(doctor(url, public_url=server.url))) == {"Database"}


def test_an_address_that_leads_elsewhere(server, own_server, doctor):
    def address_fault(url):
        return faults(doctor(server.database_url, public_url=url))["Address"]

    assert "cannot be reached" in address_fault(f"http://127.0.0.1:{free_port()}")
    assert "another database" in address_fault(own_server().url)
    for status, words in ((502, "no working server"), (302, "not as this release")):
        with proxy_to(server, status=status) as url:
            assert words in address_fault(url)


def test_a_proxy_that_holds_streams_and_whose_headers_are_ignored(server, doctor):
    with proxy_to(server, {"X-Forwarded-For": "127.0.0.1"}) as url:
        found = faults(doctor(server.database_url, public_url=url))
    assert set(found) == {"Streams", "Proxy"}
    assert "HEMLOCH_TRUSTED_PROXIES=127.0.0.1 " in found["Proxy"]


def test_the_overview_notices_the_admins_own_proxy_being_ignored(server, own_server):
    headers = bearer(ADMIN_TOKEN) | {"X-Forwarded-For": "203.0.113.7"}
    trusting = own_server(trusted_proxies="127.0.0.1")
    pages = [it.http.get("/admin", headers=headers).text for it in (server, trusting)]
    assert ["are ignored" in page for page in pages] == [True, False]
    assert server.http.get(address.PROBE_PATH, headers=headers).json()["ignored_proxy"] == ""


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "only at an https address"),
        ({"public_url": "https://localhost"}, "Apple"),
        ({"public_url": "https://hemloch.example"}, "allow them"),
        ({"push_hosts": ()}, "switched off"),
    ],
)
def test_whether_alerts_can_work(settings, words):
    assert words in address.check_alerts(Settings("", **settings)).text


def test_it_names_the_hosts_of_webhooks():
    assert "ntfy.sh, discord.com, hooks.slack.com" in address.check_webhooks(Settings("")).text
    assert "No alerts go" in address.check_webhooks(Settings("", webhook_origins=())).text
