from concurrent.futures import ThreadPoolExecutor

import pytest

from hemloch.views.sharing import ShareLink
from hemloch.web.http.dependencies import PLAYER_COOKIE
from tests.support.api import ApiMatch
from tests.support.visitors import create, guest_of, value_of, visitor, words_of


def seated(client, path):
    return "data-seated" in client.get(f"{path}/poll").text


def test_only_a_post_takes_the_seat(server):
    host, guest = visitor(server), server.client()
    path = create(host, name="<i>Host")
    invite = value_of(host.get(path), "invite")
    assert "<bdi>&lt;i&gt;Host</bdi> invites you" in guest.get(invite).text
    assert not seated(guest, path)
    sent = {"name": "Guest", "invite": invite.partition("invite=")[2]}
    for _ in range(2):
        assert guest.post(f"{path}/join", data=sent).headers["location"] == path
    assert seated(guest, path)
    assert guest.get(invite).headers["location"] == path
    assert value_of(guest.get("/"), "name") == "Guest"


def test_the_host_cannot_join_their_own_table_and_a_stranger_sees_no_invite(server):
    host = visitor(server)
    path = create(host)
    invite = value_of(host.get(path), "invite")
    secret = invite.partition("invite=")[2]
    assert host.get(invite).headers["location"] == path
    host.post(f"{path}/join", data={"name": "Me", "invite": secret})
    stranger = visitor(server).get(path)
    assert "Not begun yet" in stranger.text
    assert secret not in stranger.text


def test_of_racing_guests_one_sits_down_and_the_rest_may_watch(each_server):
    match = ApiMatch(each_server, join=False)
    sent, guests = {"name": "Guest", "invite": match.invite}, [visitor(each_server) for _ in "abc"]
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda g: g.post(f"/m/{match.id}/join", data=sent), guests))
    assert sorted(answer.status_code for answer in answers) == [303, 409, 409]
    assert sum("Watch the match" in answer.text for answer in answers) == 2


def test_a_wrong_invite_or_name_is_explained(server):
    match, guest = ApiMatch(server, join=False), visitor(server)
    path = f"/m/{match.id}/join"
    for answer in (
        guest.get(path, params={"invite": match.invite[:-1]}),
        guest.post(path, data={"name": "Guest"}),
    ):
        assert (answer.status_code, "cut short" in answer.text) == (403, True)
    refused = guest.post(path, data={"name": "n" * 41, "invite": match.invite})
    assert (refused.status_code, value_of(refused, "name")) == (422, "n" * 41)
    assert match.invite in refused.text
    assert match.view()["status"] == "waiting"


def test_only_the_host_cancels_and_only_before_anyone_joins(server):
    host = visitor(server)
    path = create(host)
    invite = value_of(host.get(path), "invite")
    assert visitor(server).post(f"{path}/cancel").status_code == 403
    host.post(f"{path}/cancel")
    assert "The host cancelled it." in visitor(server).get(invite, follow_redirects=True).text
    joined = create(host, public="1")
    visitor(server).post(f"{joined}/join", data={"name": "Guest"})
    assert "Your rival has already joined." in host.post(f"{joined}/cancel").text


def test_a_seat_link_seats_one_more_browser_once(server):
    match = ApiMatch(server, join=False)
    path, first = f"/m/{match.id}", guest_of(match, server)
    second, third = visitor(server), visitor(server)
    assert third.post(f"{path}/link").status_code == 403
    link = value_of(first.post(f"{path}/link"), "link")
    assert first.get(link).headers["location"] == path
    assert "seats this browser as Blue" in words_of(second.get(link))
    assert not seated(second, path)
    sent = {"link": link.partition("link=")[2]}
    assert second.post(f"{path}/claim", data=sent).headers["location"] == path
    assert third.get(link).status_code == third.post(f"{path}/claim", data=sent).status_code == 403
    assert [seated(client, path) for client in (first, second, third)] == [True, True, False]


def test_the_player_cookie_lasts_and_is_never_replaced(server):
    client = server.client()
    assert "Max-Age=34560000" in client.get("/").headers["set-cookie"]
    secret, own = client.cookies[PLAYER_COOKIE], create(client)
    invited, other = ApiMatch(server, join=False), visitor(server)
    client.post(f"/m/{invited.id}/join", data={"name": "Guest", "invite": invited.invite})
    elsewhere = create(other, "hotseat")
    link = value_of(other.post(f"{elsewhere}/link"), "link")
    client.get(link)
    client.post(f"{elsewhere}/claim", data={"link": link.partition("link=")[2]})
    client.get("/nowhere")
    assert client.cookies[PLAYER_COOKIE] == secret
    assert all(seated(client, path) for path in (own, f"/m/{invited.id}", elsewhere))
    # A browser may hold a cookie that it does not send with these.
    for route in ("join", "claim", "link", "chat", "cancel", "resign", "rematch"):
        assert "set-cookie" not in server.http.post(f"{own}/{route}").headers
    for path in (f"{own}/poll", "/lobby"):
        assert "set-cookie" not in server.http.get(path).headers


@pytest.mark.parametrize(
    ("hosts", "reach"),
    [
        ("127.0.0.1 localhost a.localhost [::1] 0.0.0.0", "computer"),
        ("192.168.1.5 10.0.0.2 100.64.0.1 [fd00::1] attic attic.local", "network"),
        ("example.org localhost.example.org local.example.org", "anywhere"),
    ],
)
def test_how_far_an_address_reaches(hosts, reach):
    assert {ShareLink(f"http://{host}:8000/m/x").reach for host in hosts.split()} == {reach}


def test_the_invite_warns_of_a_loopback_address_unless_there_is_a_public_one(server, own_server):
    host = visitor(server)
    path = create(host)
    assert "--host 0.0.0.0" in host.get(path).text and "--share" in host.get(path).text
    nearby = host.get(path, headers={"Host": "192.168.1.5:8000"}).text
    assert 'data-reach="network"' in nearby and "--share" in nearby
    host = visitor(own_server(public_url="http://hemloch.example"))
    waiting = host.get(create(host))
    assert value_of(waiting, "invite").startswith("http://hemloch.example/m/")
    assert "--host" not in waiting.text and "data-reach" not in waiting.text
