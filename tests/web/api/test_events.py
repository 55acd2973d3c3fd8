"""A player's stream of challenges and turns, and answering offers."""

import re

import pytest

from tests.support.admin import Admin
from tests.support.api import ApiMatch, assert_refused, bearer
from tests.support.bot_players import ApiPlayer, league_of
from tests.support.cardsets import by_hand_data
from tests.support.players import PASSWORD, send, signed_in
from tests.support.server import ADMIN_TOKEN


def told(events, count=1):
    return [next(events)[:2] for _ in range(count)]


def at_the_table(match):
    return match.replace("/matches", "/m")


def test_it_tells_a_match_from_the_challenge_to_the_rematch(each_server):
    ann, bot = ApiPlayer(each_server), ApiPlayer(each_server, bot=True)
    page = signed_in(each_server, ann.name)
    with bot.events() as events:
        match = ann.challenge(bot, cards="house-2", clock={"days": 1}, first="blue")
        kind, _, data = next(events)
        assert kind == "challenge"
        assert data | {"id": ""} == {
            "id": "", "host": ann.name, "bot": False, "guest": False, "clock": {"days": 1},
            "rated": False, "cards": "house-2", "by_hand": False, "backs": [], "agendas": False,
            "first": "blue",
        }  # fmt: skip
        bot.post(f"{match}/join")
        assert told(events, 2) == [("start", match), ("turn", match)]
        bot.move(match)
        seq = ann.move(match)["seq"]
        kind, _, data = next(events)
        assert (kind, data["seq"], data["bot_seats"]) == ("turn", seq, ["blue"])
        ann.post(f"{match}/resign")
        kind, _, data = next(events)
        assert (kind, data["result"]["winner"]) == ("end", "blue")
        send(page, f"{at_the_table(match)}/rematch")
        kind, _, offer = next(events)
        assert (kind, offer["kind"]) == ("offer", "rematch")
        again = f"/matches/{bot.post(f'{match}/offer', **offer, accept=True).json()['rematch']}"
        assert told(events) == [("start", again)]
        assert ann.get(again).json()["bot_seats"] == ["blue"]


def test_a_takeback_that_the_rival_grants_is_a_new_turn(server):
    ann, bob = ApiPlayer(server), ApiPlayer(server)
    match = ann.play(bob)
    seq = ann.move(match)["seq"]
    with ann.events() as anns, bob.events() as bobs:
        assert told(bobs) == [("turn", match)]
        page = signed_in(server, ann.name)
        for accept in (False, True):
            send(page, f"{at_the_table(match)}/takeback", seq=seq)
            _, _, offer = next(bobs)
            assert (offer["kind"], offer["seq"]) == ("takeback", seq)
            for who, wrong in ((ann, {}), (bob, {"kind": "pause"}), (bob, {"seq": seq - 1})):
                answer = who.post(f"{match}/offer", **offer | wrong, accept=True)
                assert_refused(answer, 409, "no-offer")
            assert bob.post(f"{match}/offer", **offer, accept=accept).status_code == 200
            assert_refused(bob.post(f"{match}/offer", **offer, accept=True), 409, "no-offer")
        kind, _, data = next(anns)
        assert (kind, data["seq"]) == ("turn", seq + 1)


def test_an_agreed_pause_and_its_end_each_repeat_the_turn(server):
    ann, bob = ApiPlayer(server), ApiPlayer(server)
    match = ann.play(bob, clock={"days": 1}, first="blue")
    ann.post(f"{match}/pause")
    with bob.events() as events:
        assert told(events) == [("turn", match)]
        bob.post(f"{match}/offer", **next(events)[2], accept=True)
        assert next(events)[2]["stopped"] is True
        ann.post(f"{match}/resume")
        assert next(events)[2]["stopped"] is False


def test_on_connecting_it_tells_all_that_awaits_and_nothing_else(server):
    ann, bob = ApiPlayer(server), ApiPlayer(server)
    ann.play(bob)
    ann.post(f"{ann.play(bob)}/resign")
    bob.challenge(ann)
    due = [("turn", ann.play(bob, first="blue")) for _ in range(52)]
    due.append(("challenge", ann.challenge(bob)))
    with bob.events() as events:
        assert sorted(told(events, 53)) == sorted(due)
        ApiMatch(server, join=False, challenge=bob.name, cards=by_hand_data())
        _, _, data = next(events)
        assert (data["guest"], data["cards"], data["by_hand"]) == (True, None, True)


def test_it_tells_of_challenges_that_close_and_matches_that_are_deleted(server):
    ann, bob = ApiPlayer(server), ApiPlayer(server)
    theirs, own, running = ann.challenge(bob), bob.challenge(ann), ann.play(bob)
    with bob.events() as events:
        assert told(events) == [("challenge", theirs)]
        ann.post(f"{theirs}/cancel")
        assert told(events) == [("withdrawn", theirs)]
        ann.post(f"{own}/decline")
        assert told(events) == [("end", own)]
        Admin(server).post(f"{running}/delete", reason="Test", confirm="1")
        kind, match, data = next(events)
        assert (kind, match, data["status"]) == ("end", running, "closed")


def test_a_connected_bot_has_turned_up_to_its_leagues_match_and_a_person_has_not(server):
    players = [ApiPlayer(server, bot=number == 0) for number in range(4)]
    league, _ = league_of(players[0], players)
    with players[0].events() as bots, players[1].events() as anns:
        players[0].post(f"{league}/start")
        for events, has_come in ((bots, True), (anns, False)):
            kind, _, data = next(events)
            assert (kind, f"/leagues/{data['league']}") == ("start", league)
            ((clock,),) = server.sql(f"SELECT clock FROM matches WHERE id = '{data['id']}'")
            assert (f'"{data["seat"]}"' not in clock.partition("awaited")[2]) == has_come


@pytest.mark.parametrize("how", ["signed out", "suspended", "deleted"])
def test_it_ends_with_its_token(server, how):
    bot = ApiPlayer(server, bot=True)
    page = signed_in(server, bot.name)
    with bot.events() as events:
        if how == "suspended":
            body = {"name": bot.name, "action": "suspend", "reason": "Rude"}
            server.http.post("/api/v1/admin/sanctions", json=body, headers=bearer(ADMIN_TOKEN))
        elif how == "deleted":
            whose = re.search(r'name="whose" value="(\w+)"', page.get("/me/delete").text)[1]
            send(page, "/me/delete", password=PASSWORD, whose=whose)
        else:
            send(page, "/me/devices/sign-out", device="others")
        assert list(events) == []
    assert_refused(bot.get("/me/events"), 401, "unknown-token")
    if how != "signed out":
        assert bot.name not in server.http.get("/api/v1/bots").text


def test_it_needs_a_named_player(server):
    assert_refused(server.http.get("/api/v1/me/events"), 401, "signed-out")
    seat = bearer(ApiMatch(server).tokens["orange"])
    assert_refused(server.http.get("/api/v1/me/events", headers=seat), 401, "unknown-token")
