import socket
import ssl
import subprocess
from types import SimpleNamespace

import httpx

from tests.support.api import ApiMatch
from tests.support.programs import eventually, free_port, need
from tests.support.server import ROOT


def configuration(folder, port, upstream):
    """The documented server block, with only its addresses and paths changed."""
    block = (ROOT / "docs" / "nginx.conf").read_text()
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    block = block.replace("/etc/ssl/hemloch", str(folder))
    top = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{top} http {{ access_log off; {paths} {block} }}"


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_streams_and_secure_cookies_work_through_nginx_over_https(own_server, tmp_path):
    nginx, port = need("nginx", also=["/usr/sbin"]), free_port()
    certificate = [
        *(need("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"),
        *(
            "-addext",
            "subjectAltName=IP:127.0.0.1",
            "-keyout",
            "privkey.pem",
            "-out",
            "fullchain.pem",
        ),
    ]
    subprocess.run(certificate, cwd=tmp_path, check=True, capture_output=True)
    server = own_server(trusted_proxies="127.0.0.1")
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, server.port))
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    origin = f"https://127.0.0.1:{port}"
    client = httpx.Client(base_url=origin, verify=trust, trust_env=False, timeout=60)
    client.headers["Origin"] = origin
    with client, subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
        try:
            eventually(lambda: listening(port))
            match = ApiMatch(SimpleNamespace(http=client))
            with match.events("blue") as views:
                next(views)
                for _ in range(3):
                    assert match.move()["seq"] == next(views)["seq"]
            assert "Secure" in client.get("/").headers["set-cookie"]
        finally:
            proxy.terminate()
