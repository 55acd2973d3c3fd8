import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from tests.support.api import ApiMatch
from tests.support.programs import eventually, find_program, free_port, listening, make_certificate
from tests.support.server import ROOT


def configuration(folder, port, upstream):
    """The documented server block, with only its addresses and paths changed."""
    block = (ROOT / "deploy" / "nginx.conf").read_text()
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    block = block.replace("/etc/ssl/hemloch", str(folder))
    top = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    top += f" error_log {folder}/error.log info;"
    return f"{top} http {{ access_log off; {paths} {block} }}"


@contextmanager
def proxied(upstream, tmp_path):
    """A client of nginx, whose own error log is `error.log`."""
    nginx, port = find_program("nginx", also=["/usr/sbin"]), free_port()
    make_certificate(tmp_path)
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, upstream))
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    origin = f"https://127.0.0.1:{port}"
    client = httpx.Client(base_url=origin, verify=trust, trust_env=False, timeout=60)
    client.headers["Origin"] = origin
    command = [nginx, "-e", tmp_path / "error.log", "-c", tmp_path / "nginx.conf"]
    with client, subprocess.Popen(command) as proxy:
        try:
            eventually(lambda: listening(port))
            yield client
        finally:
            proxy.terminate()


def test_streams_and_secure_cookies_work_through_nginx_over_https(own_server, tmp_path):
    with proxied(own_server(trusted_proxies="127.0.0.1").port, tmp_path) as client:
        match = ApiMatch(SimpleNamespace(http=client))
        with match.events("blue") as views:
            next(views)
            for _ in range(3):
                assert match.move()["seq"] == next(views)["seq"]
        assert "Secure" in client.get("/").headers["set-cookie"]


def test_no_secret_link_is_logged_while_the_server_is_down(own_server, tmp_path):
    server, link = own_server(), "/m/aaaaaaaaaaaa?invite=the-secret"
    server.kill()
    with proxied(server.port, tmp_path) as client:
        assert client.get(link).status_code == 502
        assert client.post(link, content=bytes(2**20 + 1)).status_code == 413
    assert "nginx/" in (log := (tmp_path / "error.log").read_text())
    assert "the-secret" not in log
