"""Proxies, clients, addresses and databases as they really are."""

import json
import socket

import pytest

from hemloch.storage.connection import parse_url
from tests.support.api import ApiMatch
from tests.support.server import ADMIN_TOKEN, hemloch
from tests.support.visitors import create, visitor, words_of


def test_a_post_that_offers_an_upgrade_keeps_its_body(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEA"}
    body = json.dumps({"mode": "hotseat", "name": "Orange"}).encode()
    with server.client(headers=offer) as client:
        for content in (body, iter([body[:9], body[9:]]), body):
            assert client.post("/api/v1/matches", content=content).status_code == 201


def test_a_proxy_may_leave_the_port_out_of_host(server):
    client = visitor(server)
    form, origin = {"mode": "hotseat"}, {"Origin": "http://127.0.0.1:8443"}
    cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
    headers = {"Cookie": cookie, **origin}
    assert client.post("/new", data=form, headers=headers | {"Host": "127.0.0.1"}).is_redirect
    refused = client.post("/new", data=form, headers=headers | {"Host": "upstream"})
    assert refused.status_code == 403
    assert "HEMLOCH_PUBLIC_URL" in words_of(refused)


def test_a_plain_http_visit_to_an_https_site_is_told_where_to_go(own_server):
    server = own_server(public_url="https://hemloch.example")
    answer = server.http.post("/new", data={"mode": "hotseat"})
    assert "Open https://hemloch.example instead." in words_of(answer)


def test_two_servers_on_one_host_keep_their_own_admin_sign_ins(server, own_server):
    servers = server, own_server()
    with server.client() as browser:
        for each in servers:
            browser.post(f"{each.url}/admin/sign-in", data={"token": ADMIN_TOKEN})
        assert [browser.get(f"{each.url}/admin").status_code for each in servers] == [200, 200]
        browser.post("/admin/sign-out")
        assert [browser.get(f"{each.url}/admin").status_code for each in servers] == [401, 200]


def test_scripts_are_served_as_scripts(server):
    assert "javascript" in server.http.get("/static/js/table.js").headers["content-type"]


def test_sixty_browsers_at_one_address_play_rematch_and_play_the_computer(own_server):
    server = own_server(rate_limits="on")
    client = visitor(server)
    for _ in range(60):
        path = create(client, "hotseat")
        client.post(f"{path}/resign")
        assert client.post(f"{path}/rematch").is_redirect
        assert client.post(f"{path}/rematch").is_redirect
        create(client, "bot", first="orange")


def test_a_sql_ascii_database_works(postgres, own_server):
    postgres.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    server = own_server(postgres.url("plain"))
    match = ApiMatch(server, name="Zoë")
    match.move()
    assert "Zoë" in hemloch(server.database_url, "matches", "show", match.id).stdout


def test_libpqs_several_hosts_and_socket_urls_connect(postgres):
    name, folder = postgres.new_database().rpartition("/")[2], str(postgres.folder)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        several = f"127.0.0.1:{closed.getsockname()[1]},127.0.0.1:{postgres.port}"
        for place in (several, f"{folder.replace('/', '%2F')}:{postgres.port}"):
            done = hemloch(f"postgresql://hemloch@{place}/{name}", "matches", "list")
            assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("password", ["se@cret", "se%40cret", "se@c/r:et"])
def test_a_password_with_an_at_sign_is_read_whole_and_never_printed(postgres, password):
    url = f"postgresql://hemloch:{password}@127.0.0.1:{postgres.port}/missing"
    assert parse_url(url).password == password.replace("%40", "@")
    done = hemloch(url, "matches", "list")
    assert done.returncode
    assert "missing" in done.stderr
    assert password[-4:] not in done.stdout + done.stderr
