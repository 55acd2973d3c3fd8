"""Alerts by webhook, from a real server to a stand-in on loopback."""

import re

import pytest

from hemloch.services.hosting import maintenance
from hemloch.settings import Settings
from tests.services.alerts.test_sending import all_sent, hurry, owed
from tests.support.api import ApiMatch, bearer
from tests.support.catalogues import translate
from tests.support.players import PASSWORD, register, send, sign_up, signed_in
from tests.support.programs import eventually
from tests.support.server import ADMIN_TOKEN
from tests.support.visitors import guest_of, visitor
from tests.support.webhooks import WebhookServices


def state_on(page):
    return (found := re.search(r'data-state="([\w-]+)"', page.text)) and found[1]


def state_of(client):
    return state_on(client.get("/me/account"))


def save(client, channel):
    """It takes the test that saving sends out of the channel."""
    answers, channel.answers = channel.answers, []
    assert state_on(send(client, "/me/webhook", address=channel.address)) == "delivered"
    channel.answers = answers
    return channel.posts.pop()


def seated(server, channel, client=None):
    """A match in which orange is to move, and blue's browser."""
    match = ApiMatch(server, join=False, first="orange")
    if client:
        client.post(f"/m/{match.id}/join", data={"name": "Blue", "invite": match.invite})
    save(client := client or guest_of(match, server), channel)
    return match, client


def test_a_guest_is_alerted_in_their_language_by_each_service(hooked, services):
    for service in ("discord", "slack", "ntfy"):
        match, client = seated(hooked, channel := services.channel(service=service))
        client.post("/language", data={"language": "de"})
        match.move()
        all_sent(hooked, match)
        (post,) = map(str, channel.posts)
        assert translate("de", "Your turn") in post
        assert f"{hooked.url}/m/{match.id}" in post
        assert {"discord": "content", "slack": "blocks", "ntfy": "click"}[service] in post


def test_the_address_is_never_shown_whole_or_logged(hooked, services):
    channel, client = services.channel(400, service="discord"), visitor(hooked)
    saved = send(client, "/me/webhook", address=channel.address)
    refused = send(client, "/me/webhook", address=f"https://other.invalid/{channel.secret}")
    assert (state_on(saved), refused.status_code) == ("refused", 422)
    assert "does not post to other.invalid" in refused.text
    data = client.get("/me/data")
    assert data.json()["player"]["webhook"]["address"].endswith(f"/…{channel.secret[-4:]}")
    assert "127.0.0.1 answered 400: About" in hooked.log
    assert channel.secret[:8] not in saved.text + refused.text + data.text + hooked.log


@pytest.mark.parametrize(
    ("answers", "posts", "state"),
    [
        ([429, 500], 3, "delivered"), ([503] * 9, 6, "busy"), ([307], 1, "refused"),
        ([401], 1, "gone"), ([404], 1, "gone"),
    ],
)  # fmt: skip
def test_a_failure_is_retried_within_the_limit_and_shown(hooked, services, answers, posts, state):
    match, client = seated(hooked, channel := services.channel(*answers))
    match.move()
    for tries in range(1, posts):
        # Until the answer is noted, the alert is only claimed.
        eventually(lambda tries=tries: len(channel.posts) >= tries and state_of(client) == "busy")
        hooked.sql("UPDATE webhooks SET state = 'untried' WHERE state = 'busy'")
        hurry(hooked, match)
    all_sent(hooked, match)
    assert (len(channel.posts), state_of(client)) == (posts, state)
    assert ('id="webhook-failing"' in client.get("/me").text) == (state != "delivered")


def test_a_dead_webhook_gets_nothing_until_a_test_gets_through(hooked, services):
    match, client = seated(hooked, channel := services.channel(410))
    assert state_on(send(client, "/me/webhook/test")) == "gone"
    match.move()
    assert (owed(hooked, match), len(channel.posts)) == ([], 1)
    assert state_on(send(client, "/me/webhook/test")) == "delivered"
    match.post("/resign", "orange")
    all_sent(hooked, match)
    assert channel.titles[1:] == ["A test from Hemloch", "Match over, against Orange"]
    assert state_on(send(client, "/me/webhook/remove")) is None
    assert send(client, "/me/webhook/test").status_code == 404


def test_it_follows_its_player_and_stops_for_whoever_is_shut_out(hooked, services):
    def change_password(client):
        return state_on(send(client, "/me/password", old=PASSWORD, password=PASSWORD))

    owner, guest = sign_up(visitor(hooked)), visitor(hooked)
    match, _ = seated(hooked, channel := services.channel(), guest)
    assert change_password(signed_in(hooked, owner.name, client=guest)) == "delivered"
    guest.post("/sign-out")
    match.move()
    all_sent(hooked, match)
    assert (channel.titles, state_of(guest)) == (["Your turn"], None)

    assert change_password(signed_in(hooked, owner.name, client=owner)) == "signed-out"
    assert state_on(send(owner, "/me/webhook/test")) == "delivered"
    assert change_password(owner) == "delivered"
    channel.posts.clear()
    suspension = {"name": owner.name, "action": "suspend", "reason": "Rude"}
    hooked.http.post("/api/v1/admin/sanctions", json=suspension, headers=bearer(ADMIN_TOKEN))
    all_sent(hooked, match)
    (row,) = hooked.sql(f"SELECT state FROM webhooks WHERE url = '{channel.address}'")
    assert (row.state, channel.posts) == ("signed-out", [])


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_the_api_and_the_limit_on_tests(own_server, new_database, services, kind):
    (closed := WebhookServices()).close()
    hosts = f"{services.origin} {closed.origin}"
    server = own_server(new_database(kind), webhook_hosts=hosts, rate_limits="on")
    player, channel = register(server).json(), services.channel()

    def post(path, token=player["token"], **body):
        return server.http.post(f"/api/v1{path}", json=body, headers=bearer(token))

    assert post("/me/webhook", "wrong", address="dusk").status_code == 401
    assert post("/me/webhook", address="my topic").json()["code"] == "bad-webhook"
    post("/me/webhook", address=f"{closed.origin}/dusk")
    assert post("/me/webhook/test").json()["webhook"]["state"] == "unreachable"
    saved = post("/me/webhook", address=channel.secret).json()
    assert (saved["webhook"]["state"], len(saved["hosts"]), channel.posts) == ("untried", 2, [])
    rival = register(server).json()
    post("/matches", rival["token"], mode="remote", challenge=player["name"])
    assert eventually(lambda: channel.titles) == [f"A challenge from {rival['name']}"]
    tests = [post("/me/webhook/test") for _ in range(5)]
    assert ([it.status_code for it in tests], len(channel.posts)) == ([200] * 4 + [429], 5)
    assert tests[0].json()["webhook"]["http_status"] == 200
    assert [post("/me/webhook/remove").json()["webhook"] for _ in range(2)] == [None, None]


def test_an_alert_outlasts_a_crash_and_a_restore_but_not_the_hosts_list(
    own_server, hooked, services, tmp_path
):
    server, channel = own_server(webhook_hosts=services.origin), services.channel()
    match, client = seated(server, channel)
    channel.open.clear()
    match.move()
    eventually(lambda: channel.posts)
    server.kill()
    channel.open.set()
    maintenance.backup(Settings(server.database_url), tmp_path / "backup.db", False, int)
    for moved, posts, state in ((own_server(), 1, "unlisted"), (hooked, 2, "delivered")):
        maintenance.restore(Settings(moved.database_url), tmp_path / "backup.db", int)
        hurry(moved, match)
        all_sent(moved, match)
        client.base_url = moved.url
        assert (channel.titles, state_of(client)) == (["Your turn"] * posts, state)
    send(client, "/me/webhook/remove")
    maintenance.restore(Settings(hooked.database_url), tmp_path / "backup.db", int)
    assert state_of(client) is None


def test_a_server_with_no_hosts_offers_and_takes_none(server):
    client = visitor(server)
    assert 'id="webhook"' not in client.get("/me/account").text
    assert send(client, "/me/webhook", address="dusk").status_code == 403
