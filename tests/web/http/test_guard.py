import re
import socket
from contextlib import ExitStack
from dataclasses import replace

import httpx
import pytest
from starlette.responses import Response

from hemloch.runtime import limits
from hemloch.runtime.fairness import MOVE
from hemloch.web.http.guard import Guard
from hemloch.web.http.protocol import HEAD_BYTES, PIPELINED
from tests.support.api import ApiMatch, assert_refused, bearer
from tests.support.bot_players import ApiPlayer
from tests.support.server import ADMIN_TOKEN

NEW = {"mode": "remote", "name": "Orange"}
_PART = b'--x\r\nContent-Disposition: form-data; name="taken"\r\n\r\n%b\r\n--x--\r\n'


@pytest.mark.parametrize("path", ["/", "/nowhere", "/admin", "/rules"])
def test_every_page_has_a_strict_policy_and_is_not_stored(server, path):
    answer = server.http.get(path)
    policy = answer.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert answer.headers["cache-control"] == "no-store"
    assert answer.headers["referrer-policy"] == "strict-origin"
    assert not re.search(r"<script(?![^>]* src=)", answer.text)


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
    ],
)
def test_a_cross_site_post_is_refused(server, headers):
    assert_refused(
        server.http.post("/api/v1/matches", json=NEW, headers=headers), 403, "cross-site"
    )
    page = server.http.post("/admin", headers=headers)
    assert page.status_code == 403
    assert "set-cookie" not in page.headers


def test_head_is_answered_and_opens_no_stream(server):
    for path in ("/", "/healthz", f"{ApiMatch(server).path}/events"):
        answer = server.http.head(path)
        assert (answer.status_code, answer.content) == (200, b"")
    assert server.http.get("/healthz").status_code == 200


def test_an_unknown_api_route_or_method_is_a_problem_too(server):
    assert_refused(server.http.get("/api/v1/nothing"), 404, "not-found")
    assert_refused(server.http.delete("/api/v1/matches"), 405, "method-not-allowed")


def test_endless_headers_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        client.sendall(b"GET / HTTP/1.1\r\nX-Filler: " + b"x" * HEAD_BYTES)
        assert client.recv(12) == b"HTTP/1.1 400"


@pytest.mark.parametrize(("count", "status"), [(PIPELINED, b"200"), (PIPELINED + 2, b"400")])
def test_only_so_many_requests_may_be_sent_ahead_of_their_answers(server, count, status):
    request = b"GET /uptime HTTP/1.1\r\n%b\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        client.sendall(request % b"" * (count - 1) + request % b"Connection: close\r\n")
        answers = re.findall(rb"HTTP/1.1 (\d+)", client.makefile("rb").read())
    assert (answers[0], len(answers)) == (status, count if status == b"200" else 1)


@pytest.mark.parametrize("whole", [bytes, lambda body: iter([body])])
def test_a_large_form_arrives_whole(server, whole):
    text = "".join(f"{number}." for number in range(60_000))
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    body = whole(f"record_text={text}".encode())
    assert text in server.http.post("/replay", content=body, headers=headers).text


@pytest.mark.anyio
async def test_an_address_whose_queue_is_full_is_refused_but_for_its_moves(runtime, monkeypatch):
    async def app(scope, receive, send):
        await Guard(Response(), Response(), "")({**scope, "state": state}, receive, send)

    state = {"runtime": runtime}
    monkeypatch.setattr(runtime.fair_share, "is_full", lambda _, priority: priority != MOVE)
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://test") as web:
        assert (await web.get("/")).status_code == 200
        runtime.settings = replace(runtime.settings, rate_limits=True)
        assert (await web.get("/")).headers["retry-after"] == "2"
        assert_refused(await web.get("/api/v1/tables"), 429, "rate-limited")
        for path in ("/m/any/move", "/api/v1/matches/any/moves"):
            assert (await web.post(path)).status_code == 200


def test_a_post_from_our_own_origin_passes(server):
    assert server.http.post("/api/v1/matches", json=NEW, headers={"Origin": server.url}).is_success


def test_a_large_body_is_refused_with_or_without_a_length(server):
    assert_refused(server.http.post("/api/v1/matches", content=b" " * 140_000), 413, "too-large")
    assert_refused(
        server.http.post("/api/v1/matches", content=iter([b" " * 70_000] * 2)), 413, "too-large"
    )
    chunks = iter([b'{"mode": "remote",', b' "name": "Orange"}'])
    assert server.http.post("/api/v1/matches", content=chunks).status_code == 201


@pytest.mark.parametrize(
    "body", [b"[" * 100_000, b"\xff", b'{"mode":"remote","name":"\\ud800"}', b""]
)
def test_an_unreadable_body_is_422(server, body):
    assert server.http.post("/api/v1/matches", content=body).status_code == 422


def test_the_cookie_is_secure_only_under_https_through_a_trusted_proxy(server, own_server):
    https = {"X-Forwarded-Proto": "https"}
    cookie = server.http.get("/", headers=https).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert "Secure" not in cookie
    proxied = own_server(trusted_proxies="127.0.0.1")
    assert "Secure" in proxied.http.get("/", headers=https).headers["set-cookie"]


def create_until_refused(server, address):
    for _ in range(2 * limits.NEW_MATCHES.burst):
        answer = server.http.post(
            "/api/v1/matches", json=NEW, headers={"X-Forwarded-For": address()}
        )
        if not answer.is_success:
            return answer
    return None


def test_limits_hold_and_ignore_an_untrusted_forwarded_address(own_server):
    server = own_server(rate_limits="on")
    match, addresses = ApiMatch(server), (f"127.0.1.{n}" for n in range(256))
    answer = create_until_refused(server, lambda: next(addresses))
    assert_refused(answer, 429, "rate-limited")
    assert int(answer.headers["retry-after"]) >= 1

    with ExitStack() as streams:
        client = streams.enter_context(server.client(limits=httpx.Limits()))
        streams.enter_context((bot := ApiPlayer(server, bot=True)).events())
        for _ in range(limits.STREAMS_PER_CLIENT - 1):
            assert streams.enter_context(client.stream("GET", f"{match.path}/events")).is_success
        assert_refused(match.get("/events"), 429, "too-many-streams")
        assert_refused(bot.get("/me/events"), 429, "too-many-streams")
        match.move()

    assert match.get("/record", "admin").status_code == 200
    for _ in range(limits.UNKNOWN_TOKENS.burst):
        assert_refused(match.get("/record", "a guess"), 401, "unknown-token")
    assert_refused(match.get("/record", "admin"), 401, "unknown-token")
    assert match.view("orange")["you"] == "orange"


def test_behind_a_trusted_proxy_each_client_has_its_own_limit(own_server):
    server = own_server(rate_limits="on", trusted_proxies="127.0.0.1")
    assert create_until_refused(server, lambda: "127.0.1.1").status_code == 429
    other = {"X-Forwarded-For": "127.0.1.2"}
    assert server.http.post("/api/v1/matches", json=NEW, headers=other).status_code == 201


def test_metrics_need_the_admin_token_and_count_moves(server):
    def moves():
        text = server.http.get("/metrics", headers=bearer(ADMIN_TOKEN)).text
        return float(re.search(r"^hemloch_moves_total (\S+)", text, re.MULTILINE)[1])

    assert server.http.get("/metrics").status_code == 401
    before = moves()
    ApiMatch(server).move()
    assert moves() > before


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("application/x-www-form-urlencoded", b"taken=%ED%A0%80"),
        ("multipart/form-data; boundary=x", _PART % b"\xed\xa0\x80"),
        ("multipart/form-data; boundary=x; charset=utf-7", _PART % b"+2AA-"),
    ],
)
def test_a_form_cannot_bring_in_half_of_a_surrogate_pair(server, kind, body):
    """Starlette sees to that, and everything that encodes a field relies on it."""
    answer = server.http.post("/learn", content=body, headers={"Content-Type": kind})
    assert answer.status_code == 303
    assert answer.headers["location"].partition("taken=")[2]
