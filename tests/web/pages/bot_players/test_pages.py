"""The list of connected bots, and where bots may not play."""

import pytest

from tests.support.api import assert_refused, bearer
from tests.support.bot_players import ApiPlayer, league_of
from tests.support.players import send, signed_in
from tests.support.programs import eventually
from tests.support.server import ADMIN_TOKEN
from tests.support.visitors import visitor

RATED = {"rated": True, "clock": {"days": 1}}


def listed(viewer):
    return [it["name"] for it in viewer.get("/bots").json()["bots"]]


def test_a_guest_challenges_a_connected_bot_once_however_often_they_tap(own_server):
    server = own_server()
    bot, ann, guest = ApiPlayer(server, bot=True), ApiPlayer(server), visitor(server)
    refused = send(guest, "/bots", bot=bot.name)
    assert refused.status_code == 409 and 'id="no-bots"' in refused.text
    with ann.events():
        assert not [it for it in ("/", "/club") if "to-bots" in guest.get(it).text]
    with bot.events() as events:
        assert all("to-bots" in guest.get(it).text for it in ("/", "/club"))
        first, second = (send(guest, "/bots", bot=bot.name, key="k" * 30) for _ in range(2))
        assert first.url == second.url and 'id="bot-connected"' in first.text
        _, match, data = next(events)
        assert (data["cards"], data["guest"], data["clock"]) == ("house-2", True, None)
        bot.post(f"{match}/join")
        assert next(events)[0] == "start"
        assert 'class="here"' in guest.get(first.url).text


def test_a_block_either_way_hides_a_bot(server):
    bot, ann, bob = ApiPlayer(server, bot=True), ApiPlayer(server), ApiPlayer(server)
    with bot.events():
        assert bot.name in listed(ann) and bot.name not in listed(bot)
        bot.post("/me/blocks", name=ann.name)
        assert bot.name not in listed(ann) and bot.name in listed(bob)
        bob.post("/me/blocks", name=bot.name)
        assert bot.name not in listed(bob)


@pytest.mark.postgres
def test_a_bot_on_one_server_is_listed_and_challenged_on_another(own_server, shared_servers):
    here = shared_servers("postgres")
    there = own_server(here.database_url)
    bot, ann = ApiPlayer(here, bot=True), ApiPlayer(there)
    with bot.events() as events:
        eventually(lambda: bot.name in listed(ann))
        match = ann.challenge(bot)
        assert next(events)[:2] == ("challenge", match)
        send(signed_in(there, bot.name), "/me/devices/sign-out", device="others")
        assert list(events) == []


def test_quick_pairing_refuses_a_bot(server):
    bot = ApiPlayer(server, bot=True)
    assert_refused(bot.post("/me/seek", clock="1d", rated=False), 403, "no-bots")
    page = signed_in(server, bot.name)
    assert 'id="no-bots"' in page.get("/club").text
    assert send(page, "/club/seek", clock="1d").status_code == 403


def test_a_bot_is_rated_only_against_bots_and_never_ranked(server):
    bot, other, ann = ApiPlayer(server, True), ApiPlayer(server, True), ApiPlayer(server)
    for host, more in ((ann, {"challenge": bot.name}), (bot, {"challenge": ann.name})):
        assert_refused(host.post("/matches", mode="remote", **RATED, **more), 422, "bad-rated")
    assert_refused(bot.post("/matches", mode="remote", public=True, **RATED), 422, "bad-rated")
    for host, guest in ((ann, bot), (bot, ann)):
        made = host.post("/matches", mode="remote", **RATED).json()
        joined = guest.post(f"/matches/{made['id']}/join", invite=made["invite"])
        assert_refused(joined, 422, "bad-rated")
    bob = ApiPlayer(server)
    for winner, loser in ((bot, other), (ann, bob)):
        winner.move(match := winner.play(loser, **RATED))
        loser.move(match)
        loser.post(f"{match}/resign")
        assert ann.get(f"/players/{winner.name}").json()["rating"] > 1500
    leaders = ann.get("/leaderboard").text
    assert ann.name in leaders and bot.name not in leaders


def test_a_bot_joins_no_rated_league_and_none_that_has_begun(server):
    bot, people = ApiPlayer(server, bot=True), [ApiPlayer(server) for _ in range(6)]
    rated, begun = (
        league_of(people[0], [], rated=True),
        league_of(people[0], people, format="swiss"),
    )
    people[0].post(f"{begun[0]}/start")
    for league, invite in (rated, begun):
        assert_refused(bot.post(f"{league}/join", invite=invite), 403, "no-bots")
    form = {"name": "Dusk", "format": "swiss", "clock": "1d", "rated": "1", "plays": "1"}
    assert send(signed_in(server, bot.name), "/leagues/new", **form).status_code == 403


def test_a_guest_cannot_hand_their_place_in_a_running_league_to_a_bot(server):
    bot, people = ApiPlayer(server, bot=True), [ApiPlayer(server) for _ in range(3)]
    (league, invite), guest = league_of(people[0], people), visitor(server)
    send(guest, f"{league}/join", invite=invite, name="Wren").raise_for_status()
    people[0].post(f"{league}/start")
    signed_in(server, bot.name, client=guest)
    places = {it["name"]: it["withdrawn"] for it in bot.get(league).json()["standings"]}
    assert places == {it.name: None for it in people} | {"Wren": "self"}


def test_the_challenge_form_says_if_the_bot_is_there_and_offers_a_person_no_rating(server):
    bot, other, ann = ApiPlayer(server, True), ApiPlayer(server, True), ApiPlayer(server)
    anns, others = signed_in(server, ann.name), signed_in(server, other.name)
    path, rated = f"/new?challenge={bot.name}", 'name="rated"'
    assert "is not connected" in anns.get(path).text
    with bot.events():
        assert "is connected" in anns.get(path).text
    assert rated not in anns.get(path).text and rated in others.get(path).text
    assert 'id="bot"' not in others.get(f"/new?challenge={ann.name}").text


def test_the_challenge_form_promises_no_wait_for_a_suspended_bot(server):
    bot, anns = ApiPlayer(server, bot=True), signed_in(server, ApiPlayer(server).name)
    path = f"/new?challenge={bot.name}"
    assert 'id="bot"' in anns.get(path).text
    body = {"name": bot.name, "action": "suspend", "reason": "Rude"}
    server.http.post("/api/v1/admin/sanctions", json=body, headers=bearer(ADMIN_TOKEN))
    assert 'id="bot"' not in anns.get(path).text
    assert anns.post("/new", data={"challenge": bot.name}).is_client_error


def test_without_javascript_the_wait_for_a_connected_bot_is_short(server):
    bot, ann = ApiPlayer(server, bot=True), ApiPlayer(server)
    page, table = signed_in(server, ann.name), ann.challenge(bot).replace("matches", "m")
    assert '"refresh" content="10"' in page.get(table).text
    with bot.events():
        assert '"refresh" content="2"' in page.get(table).text


def test_a_live_match_closes_the_persons_live_table_and_not_the_bots(server):
    bot, ann, live = ApiPlayer(server, bot=True), ApiPlayer(server), {"seconds": 600}
    tables = [it.post("/matches", mode="remote", clock=live).json()["id"] for it in (bot, ann)]
    ann.play(bot, clock=live)
    assert [ann.get(f"/matches/{it}").json()["status"] for it in tables] == ["waiting", "closed"]


def test_progress_counts_bots_apart_from_people(server):
    bot, ann, bob = ApiPlayer(server, bot=True), ApiPlayer(server), ApiPlayer(server)
    for rival in (bot, bob):
        ann.post(f"{ann.play(rival)}/resign")
    page = signed_in(server, ann.name).get("/me/progress").text
    people, bots = page.split('id="people"')[1].split("</section>")[0].split('id="bots"')
    assert [(it.name in people, it.name in bots) for it in (bob, bot)] == [
        (True, False),
        (False, True),
    ]
