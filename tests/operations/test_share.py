"""`serve --share`, against a stand-in for `cloudflared`. No real tunnel is opened."""

import os
import re
import shlex
import ssl
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from hemloch.errors import Fatal
from hemloch.runtime import network, tunnel
from tests.support import cloudflared
from tests.support.admin import Admin
from tests.support.browser import PHONE, assert_accessible
from tests.support.programs import eventually, make_certificate
from tests.support.server import hemloch
from tests.support.visitors import create, expect_view, press, sit_down, value_of, visitor

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs a shell")]


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Its folder. It is first on the PATH of the processes that are started from now on."""
    make_certificate(tmp_path)
    command = shlex.join([sys.executable, "-I", cloudflared.__file__, str(tmp_path)])
    (tmp_path / "cloudflared").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    (tmp_path / "cloudflared").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    return tmp_path


def public_address(server):
    return eventually(lambda: re.search(r"reach it at (\S+)\n", server.log))[1]


def friend_of(server, stand_in, address="203.0.113.7"):
    trust = ssl.create_default_context(cafile=stand_in / "fullchain.pem")
    options = {"verify": trust, "trust_env": False, "timeout": 60, "headers": {"Visitor": address}}
    friend = httpx.Client(base_url=public_address(server), **options)
    assert "Secure" in friend.get("/about").headers["set-cookie"]
    return friend


def begin_match(host, friend):
    path = create(host, name="Ann")
    invite = httpx.URL(value_of(host.get(path), "invite")).params["invite"]
    assert friend.post(f"{path}/join", data={"name": "Bea", "invite": invite}).is_redirect
    return path


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def process_of(stand_in):
    return psutil.Process(int((stand_in / "pid").read_text()))


def test_invites_use_the_tunnel_and_limits_count_each_visitor(stand_in, own_server):
    server = own_server(None, "--share", rate_limits="on", public_url="https://hemloch.example")
    host, friend = visitor(server), friend_of(server, stand_in)
    assert "Secure" not in host.get("/about").headers["set-cookie"]
    waiting = host.get(create(host))
    assert value_of(waiting, "invite").startswith(f"{public_address(server)}/m/")
    assert 'data-reach="temporary"' in waiting.text
    assert "data-seated" in friend.get(begin_match(host, friend)).text

    def guess(client, claimed):
        sent = {"data": {"token": "wrong"}, "headers": {"X-Forwarded-For": f"198.51.100.{claimed}"}}
        return client.post("/admin/sign-in", **sent).status_code

    assert [guess(friend, claimed) for claimed in range(11)] == [401] * 10 + [429]
    assert guess(friend_of(server, stand_in, "203.0.113.8"), 0) == 401
    checked = hemloch(server.database_url, "doctor")
    assert checked.returncode == 0, checked.stdout
    assert all(f"ok     {topic}:" in checked.stdout for topic in ("Streams", "Proxy"))


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_the_tunnel_ends_with_the_server(stand_in, own_server, how):
    server = own_server(None, "--share")
    process = process_of(stand_in)
    settings_file = Path(process.cmdline()[process.cmdline().index("--config") + 1])
    getattr(server.process, how)()
    eventually(lambda: has_ended(process) and not settings_file.exists())
    assert "tunnel has ended" not in server.log


def test_a_tunnel_that_dies_is_told_in_one_line_and_play_goes_on(stand_in, own_server):
    server = own_server(None, "--share")
    before, host = server.log, visitor(server)
    path = begin_match(host, friend_of(server, stand_in))
    process_of(stand_in).kill()
    eventually(lambda: "tunnel has ended" in server.log)
    [line] = server.log.removeprefix(before).splitlines()
    assert "Request failed" in line and "the-secret" not in server.log
    assert 'id="tunnel-ended"' in host.get(path).text
    checked = hemloch(server.database_url, "doctor")
    assert (checked.returncode, "The tunnel has ended" in checked.stdout) == (1, True)
    assert 'data-reach="computer"' in host.get(create(host)).text
    assert "fault Address." in Admin(server).read().replace("faultA", "fault A")


def test_a_tunnel_that_cannot_open_stops_with_its_cause(stand_in):
    cause = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no host'
    (stand_in / "failure").write_text(cause)
    with pytest.raises(Fatal) as raised, tunnel.open_tunnel("http://127.0.0.1:1", pytest.fail):
        pass
    assert str(raised.value) == f"cloudflared could not open a tunnel: {cause}"


def test_a_tunnel_that_never_connects_names_the_port(stand_in, monkeypatch):
    (stand_in / "cloudflared").write_text("#!/bin/sh\necho '| https://a.example |'\nexec sleep 99")
    monkeypatch.setattr(tunnel, "_CONNECT_SECONDS", 0)
    told = []
    with tunnel.open_tunnel("http://127.0.0.1:1", told.append) as opened:
        assert "7844" in eventually(lambda: told)[0]
    assert (len(told), opened.is_open) == (1, False)


def test_without_cloudflared_one_line_says_how_to_install_it(new_database, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    run = hemloch(new_database(), "serve", "--share", "--port", 0)
    [line] = run.stderr.splitlines()
    assert (run.returncode, run.stdout, "cloudflared on the PATH: install" in line) == (1, "", True)


def test_after_a_restart_only_the_host_at_the_server_gives_a_seat_back(stand_in, own_server):
    server = own_server(None, "--share")
    host = visitor(server)
    path = begin_match(host, friend_of(server, stand_in))
    assert 'id="seat-back"' not in host.get(path).text
    assert host.post(f"{path}/seat-back").status_code == 409
    server.stop()
    server.start()
    friend, far_host = friend_of(server, stand_in), friend_of(server, stand_in)
    far_host.cookies = dict(host.cookies)
    assert "1 match to go on with" in server.log and 'id="seat-back"' in host.get(path).text
    assert 'id="stranded"' in friend.get(path).text and "data-seated" not in friend.get(path).text
    assert "data-seated" in (far := far_host.get(path).text) and 'id="seat-back"' not in far
    for stranger, headers in (
        (far_host, {"Host": "127.0.0.1"}),
        (host, {"Host": "hemloch.example"}),
        (visitor(server), {}),
    ):
        assert stranger.post(f"{path}/seat-back", headers=headers).status_code == 403
    links = {value_of(host.post(f"{path}/seat-back", follow_redirects=True), "link") for _ in "12"}
    [link] = links
    assert far_host.get(f"{path}/seat-back").is_redirect
    assert link.startswith(f"{public_address(server)}{path}/claim?")
    assert friend.post(f"{path}/claim", data=dict(httpx.URL(link).params)).is_redirect
    assert "data-seated" in friend.get(path).text and 'id="seat-back"' not in host.get(path).text
    assert host.post(f"{path}/seat-back").status_code == 409
    assert Admin(server).read("/audit").count("Gave a seat back") == 1


def test_a_link_that_went_astray_can_be_followed_by_another(stand_in, own_server):
    server = own_server(None, "--share")
    host = visitor(server)
    path = begin_match(host, friend_of(server, stand_in))
    server.stop()
    server.start()
    links = []
    for browser in friend_of(server, stand_in), friend_of(server, stand_in):
        assert f'action="{path}/seat-back"' in host.get(path).text
        links.append(value_of(host.post(f"{path}/seat-back", follow_redirects=True), "link"))
        assert browser.post(f"{path}/claim", data=dict(httpx.URL(links[-1]).params)).is_redirect
    assert links[0] != links[1] and "data-seated" in browser.get(path).text


def test_a_named_friend_signs_in_and_the_host_gets_no_way_into_their_seat(stand_in, own_server):
    server = own_server(None, "--share")
    host, friend = visitor(server), friend_of(server, stand_in)
    friend.post("/sign-up", data={"name": "Beatrix", "password": "a long enough password"})
    path = begin_match(host, friend)
    server.stop()
    server.start()
    link = httpx.URL(value_of(host.post(f"{path}/seat-back", follow_redirects=True), "link"))
    assert (link.path, dict(link.params)) == ("/sign-in", {"then": path})
    assert server.sql("SELECT * FROM credentials WHERE kind = 'link'") == []


def test_moves_are_pushed_through_a_tunnel_that_holds_a_get(stand_in, own_server, new_page):
    server, page = own_server(None, "--share"), new_page(viewport=PHONE, ignore_https_errors=True)
    match = sit_down(page, SimpleNamespace(http=server.http, url=public_address(server)))
    expect(page.locator("#follow")).to_have_attribute("data-flowing", "")
    expect_view(page, match.move())


def test_the_hosts_table_offers_the_seat_in_one_tap(stand_in, own_server, new_page):
    server, page = own_server(None, "--share"), new_page(viewport=PHONE)
    sit_down(page, server)
    server.stop()
    server.start()
    press(page, "Give the seat back")
    expect(page.get_by_label("Send this link to Orange")).to_have_value(re.compile("/claim"))
    assert_accessible(page)


def test_the_network_address_is_one_that_a_phone_can_reach(monkeypatch):
    def adapter(name, ip):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])

    useless = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1")]
    useless += [adapter("eth1", "169.254.1.1"), adapter("virbr0", "192.168.122.1")]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: useless)
    assert network.network_address() == ""
    useless.append(adapter("wlan0", "10.0.0.5"))
    assert network.network_address() == "10.0.0.5"


def test_a_server_on_the_network_prints_that_address_and_invites_to_it(own_server):
    server, address = own_server(None, "--host", "0.0.0.0"), network.network_address()
    host = visitor(server)
    invite = value_of(host.get(create(host)), "invite")
    assert invite.startswith(f"http://{address or '127.0.0.1'}:{server.port}/m/")
    assert (f"On this network: http://{address}:{server.port}\n" in server.log) == bool(address)
