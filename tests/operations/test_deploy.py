"""The files that a host copies, each checked by its own program."""

import json
import os
import re
import ssl
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from hemloch.settings import Settings
from tests.support.api import ApiMatch
from tests.support.programs import eventually, find_program, free_port, listening
from tests.support.server import ROOT, hemloch

pytestmark = pytest.mark.slow

SECRETS = {"POSTGRES_PASSWORD": "one", "HEMLOCH_ADMIN_TOKEN": "two"}


@contextmanager
def caddy(port, upstream, folder):
    """A client of Caddy, which runs the shipped file with its own local authority."""
    local = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
    shipped = (ROOT / "deploy" / "Caddyfile").read_text()
    (folder / "Caddyfile").write_text(
        shipped.replace("\n{\n", f"\n{local}default_bind 127.0.0.1\n")
    )
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    env |= {"HEMLOCH_DOMAIN": f"127.0.0.1:{port}", "HEMLOCH_UPSTREAM": f"127.0.0.1:{upstream}"}
    command, log = [find_program("caddy"), "run"], folder / "caddy.log"
    with log.open("w") as out, subprocess.Popen(command, cwd=folder, env=env, stderr=out) as proxy:
        try:
            eventually(lambda: "certificate obtained" in log.read_text() and listening(port))
            trust = ssl.create_default_context(cafile=authority_in(folder))
            transport = httpx.HTTPTransport(verify=trust, retries=5)
            origin = f"https://127.0.0.1:{port}"
            with httpx.Client(base_url=origin, transport=transport, timeout=60) as client:
                yield client
        finally:
            proxy.kill()


def authority_in(folder):
    return folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"


def test_a_whole_match_through_caddy_and_no_secret_in_its_log(own_server, tmp_path, monkeypatch):
    port = free_port()
    server = own_server(public_url=f"https://127.0.0.1:{port}", trusted_proxies="127.0.0.1")
    with caddy(port, server.port, tmp_path) as client:
        match = ApiMatch(SimpleNamespace(http=client))
        with match.events("blue") as views:
            view = next(views)
            while view["status"] == "playing":
                moved, view = match.move(), next(views)
                assert moved["seq"] == view["seq"]
        assert view["status"] == "finished"
        assert "Secure" in client.get("/").headers["set-cookie"]
        monkeypatch.setenv("SSL_CERT_FILE", str(authority_in(tmp_path)))
        checked = hemloch(server.database_url, "doctor")
        assert checked.returncode == 0, checked.stdout
        assert all(f"ok     {topic}:" in checked.stdout for topic in ("Streams", "Proxy"))
        server.kill()
        assert client.get("/m/aaaaaaaaaaaa/join?invite=the-secret").status_code == 502
        eventually(lambda: "http.log.error" in (tmp_path / "caddy.log").read_text())
    assert "the-secret" not in (tmp_path / "caddy.log").read_text()


def test_systemd_accepts_the_unit_and_rates_it_well(tmp_path):
    analyze, shipped = find_program("systemd-analyze"), ROOT / "deploy" / "hemloch.service"
    text = shipped.read_text().replace("/opt/hemloch/bin/hemloch", sys.executable)
    (unit := tmp_path / shipped.name).write_text(text)
    verified = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0 and shipped.name not in verified.stderr, verified.stderr
    rating = [analyze, "security", "--offline=true", "--threshold=20", unit]
    assert subprocess.run(rating, capture_output=True).returncode == 0
    assert not re.search(r"(?m)^(MemoryDenyWriteExecute|LimitAS|SystemCallFilter=~)", text)


def test_the_units_settings_keep_the_database_where_it_may_write():
    lines = (ROOT / "deploy" / "hemloch.env").read_text().splitlines()
    settings = Settings.from_env(dict(it.split("=") for it in lines if not it.startswith("#")))
    assert settings.database_url.startswith("sqlite:////var/lib/hemloch/")
    assert settings.trusted_proxies == ("127.0.0.1/32",)


def compose_services(tmp_path, **dotenv):
    folders = ("/usr/lib*/docker/cli-plugins", "/usr/local/lib*/docker/cli-plugins")
    compose = find_program("docker-compose", also=folders)
    if subprocess.check_output([compose, "version", "--short"]).startswith(b"1."):
        pytest.skip("Docker Compose 1 cannot read the file")
    (file := tmp_path / ".env").write_text("".join(f"{k}={v}\n" for k, v in dotenv.items()))
    command = [compose, "--env-file", file, "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=env))["services"]


def test_compose_needs_only_a_domain_and_its_secrets(tmp_path):
    chosen = {"HEMLOCH_DOMAIN": "club.example", "COMPOSE_PROFILES": "caddy"}
    services = compose_services(tmp_path, **SECRETS, **chosen)
    settings = Settings.from_env(services["app"]["environment"])
    assert (settings.public_url, settings.backup_dir) == ("https://club.example", "/data/backups")
    assert settings.trusted_proxies == ("172.16.0.0/12", "192.168.0.0/16")
    assert services["caddy"]["environment"]["HEMLOCH_DOMAIN"] == "club.example"
    assert services["caddy"]["volumes"][0]["source"] == str(ROOT / "deploy" / "Caddyfile")


def test_compose_without_a_domain_has_no_caddy_and_trusts_nobody(tmp_path):
    services = compose_services(tmp_path, **SECRETS)
    settings = Settings.from_env(services["app"]["environment"])
    assert (set(services), settings.public_url, settings.trusted_proxies) == ({"app", "db"}, "", ())


def test_compose_passes_on_every_setting_and_the_manual_lists_each(tmp_path):
    asked = set()
    Settings.from_env(SimpleNamespace(get=lambda name, default: asked.add(name) or default))
    manual = (ROOT / "docs" / "hosting.md").read_text()
    assert asked and all(f"| `{name}` |" in manual for name in asked)
    given = {name: f"my-{name}" for name in asked - {"HEMLOCH_DATABASE_URL"}}
    passed = compose_services(tmp_path, **SECRETS | given)["app"]["environment"]
    assert given.items() <= passed.items()
