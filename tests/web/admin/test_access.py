import re

import pytest
from fastapi.routing import iter_route_contexts

from hemloch.settings import Settings
from hemloch.web.admin.access import COOKIE
from hemloch.web.application import create_app
from tests.support.admin import Admin, words_of
from tests.support.api import ApiMatch, bearer
from tests.support.players import register
from tests.support.server import ADMIN_TOKEN


def admin_routes():
    routes = iter_route_contexts(create_app(Settings("sqlite:///unused")).routes)
    ours = [route for route in routes if (route.path or "").startswith("/admin")]
    return [(method, route.path) for route in ours for method in route.methods]


def sign_in(client, token=ADMIN_TOKEN, **fields):
    return client.post("/admin/sign-in", data={"token": token, **fields})


def test_every_admin_route_refuses_without_the_token(each_server):
    match, routes = ApiMatch(each_server, name="Unseen"), admin_routes()
    assert {("GET", "/admin"), ("POST", "/admin/matches/{match_id}/delete")} < set(routes)
    with each_server.client() as client:
        sign_in(client)
        ended = client.cookies[COOKIE]
        client.post("/admin/sign-out")
    strangers = [
        {},
        {"headers": bearer("wrong")},
        {"headers": match.headers("orange")},
        {"headers": {"Cookie": f"{COOKIE}={ended}"}},
        {"headers": {"Cookie": f"{COOKIE}={ADMIN_TOKEN}"}},
        {"params": {"token": ADMIN_TOKEN, "access_token": ADMIN_TOKEN}},
    ]
    register(each_server).raise_for_status()
    player, parameters = (
        each_server.sql("SELECT id FROM players")[0][0],
        ("match_id", "seat", "number", "player_id", "sanction", "set_id"),
    )
    for method, pattern in routes:
        for values in ((match.id, "blue", 1, player, "void", "house-2"), ("unknown", *"xxxxx")):
            path = pattern.format(**dict(zip(parameters, values, strict=True)))
            for stranger in strangers:
                answer = each_server.http.request(method, path, data={"reason": "No"}, **stranger)
                assert answer.status_code == 401, (method, path, stranger)
                assert 'name="token"' in answer.text
                assert "Unseen" not in answer.text
                assert ADMIN_TOKEN not in answer.text
    assert match.view("blue")["status"] == "playing"


def test_signing_in_leads_on_to_the_page_that_was_asked_for(each_server):
    with each_server.client() as client:
        form = client.get("/admin/matches?status=playing")
        then = re.search(r'name="then" value="([^"]*)"', form.text)[1]
        assert "That is not the admin token." in sign_in(client, "wrong", then=then).text
        answer = sign_in(client, then=then)
        assert answer.headers["location"] == "/admin/matches?status=playing"
        assert {"HttpOnly", "Path=/admin"} < set(answer.headers["set-cookie"].split("; "))
        assert client.get(then).status_code == 200
        client.post("/admin/sign-out")
        assert client.get(then).status_code == 401
    assert re.search("Signed out.*Signed in", Admin(each_server).read("/audit"))


@pytest.mark.parametrize("then", ["//example.org", "/admin/../m", "/administer", "/admin\r\nX: y"])
def test_signing_in_leads_nowhere_else(server, then):
    assert sign_in(server.http, then=then).headers["location"] == "/admin"


def test_another_site_cannot_use_the_session(server):
    match = ApiMatch(server)
    with server.client() as client:
        sign_in(client)
        sent = client.post(f"/admin/matches/{match.id}/delete", headers={"Origin": "http://else"})
    assert (sent.status_code, match.get().status_code) == (403, 200)


def test_after_many_wrong_tokens_even_the_right_one_must_wait(own_server):
    http = own_server(rate_limits="on").http
    assert {sign_in(http).status_code for _ in range(12)} == {303}
    assert [sign_in(http, "wrong").status_code for _ in range(11)] == [401] * 10 + [429]
    answer = sign_in(http)
    assert (answer.status_code, "retry-after" in answer.headers) == (429, True)
    assert "Too many sign-in attempts" in words_of(answer)

    assert http.get("/admin", headers=bearer(ADMIN_TOKEN)).status_code == 200
    for _ in range(61):
        http.get("/admin", headers=bearer("wrong"))
    assert http.get("/admin", headers=bearer(ADMIN_TOKEN)).status_code == 401
