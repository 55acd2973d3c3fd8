"""The panel's forms, as a browser without JavaScript sends them."""

import pytest

from tests.support.api import ApiMatch
from tests.support.streams import next_html, pushed
from tests.support.table import StoredMatch, decisions, first_decision, house_match
from tests.support.visitors import HTMX_HEADERS, create, guest_of, value_of, visitor, words_of


@pytest.fixture
def match(server):
    return ApiMatch(server, join=False, first="orange")


@pytest.fixture
def blue(match, server):
    return guest_of(match, server)


def panel(seated, seat):
    return words_of(seated.request("GET", "/poll", seat))


def view_of(server, path):
    return server.http.get(path.replace("/m/", "/api/v1/matches/")).json()


def after_the_first_move(server, mode="remote"):
    """The match, the seat that has moved and its rival."""
    play = next(began for began, _ in decisions(house_match()) if began.actors[-1] != "chance")
    return StoredMatch(server, play, mode), play.actors[-1], play.to_act


def test_a_takeback_needs_the_rival_to_agree(server):
    seated, asker, rival = after_the_first_move(server)
    at = {"data": {"seq": seated.seq}}
    seated.request("POST", "/takeback", asker, **at)
    assert "asks to take back their last move" in panel(seated, rival)
    assert "take back" not in panel(seated, None).lower()
    assert seated.request("POST", "/takeback/accept", asker, **at).status_code == 409
    seated.request("POST", "/offer/drop", rival)
    assert "no longer asking" in seated.request("POST", "/takeback/accept", rival, **at).text
    assert view_of(server, seated.path)["to_act"] == rival
    seated.request("POST", "/takeback", asker, **at)
    assert seated.request("POST", "/takeback/accept", rival, **at).status_code == 303
    view = view_of(server, seated.path)
    assert (view["to_act"], view["seq"]) == (asker, seated.seq + 1)


def test_on_one_screen_a_takeback_is_done_at_once_and_once(server):
    seated, mover, _ = after_the_first_move(server, "hotseat")
    sent = [seated.request("POST", "/takeback", mover, data={"seq": seated.seq}) for _ in "ab"]
    assert [answer.status_code for answer in sent] == [303, 409]
    assert view_of(server, seated.path)["to_act"] == mover


def test_no_takeback_crosses_a_chance_step(server):
    seated = StoredMatch(server, first_decision("spoil", night=2)[0])
    for seat in ("orange", "blue"):
        assert "disabled" in seated.request("GET", "/poll", seat).text
        refused = seated.request("POST", "/takeback", seat, live=True, data={"seq": seated.seq})
        assert (refused.status_code, refused.text[:16]) == (409, "You have no move")


def test_a_rematch_against_the_computer_is_one_click_with_the_start_swapped(server):
    client = visitor(server)
    path = create(client, "bot", first="blue", level="easy")
    client.post(f"{path}/resign")
    (again,) = {client.post(f"{path}/rematch").headers["location"] for _ in "ab"}
    assert view_of(server, again)["steps"][0] == "supremacy orange"
    assert f'href="{again}"' in client.get(path).text


def test_chat_is_text_and_for_the_players_alone(server, match, blue):
    path, stranger = f"/m/{match.id}", visitor(server)
    blue.post(f"{path}/chat", data={"text": "<b>psst</b>\u202e"})
    assert "<bdi>&lt;b&gt;psst&lt;/b&gt;</bdi>" in blue.get(path).text
    assert stranger.post(f"{path}/chat", data={"text": "boo"}).status_code == 403
    for route in ("", "/poll", "/chat"):
        assert "psst" not in stranger.get(path + route).text
    for client in (stranger, blue):
        with client.stream("GET", f"{path}/stream") as stream:
            assert ("psst" in next_html(pushed(stream), "sidebar")) == (client is blue)


def test_a_hidden_line_stays_hidden(server, match, blue):
    path = f"/m/{match.id}"
    blue.post(f"{path}/chat", data={"text": "unkind"})
    server.sql(f"UPDATE chat SET hidden = true WHERE match_id = '{match.id}'")
    server.sql(f"UPDATE matches SET rev = rev + 1 WHERE id = '{match.id}'")
    for route in ("", "/poll", "/chat"):
        shown = blue.get(path + route).text
        assert "Hidden by the admin" in shown
        assert "unkind" not in shown


def test_a_refused_line_is_kept_or_explained(match, blue):
    sent = {"url": f"/m/{match.id}/chat", "data": {"text": "x" * 501}}
    refused = blue.post(**sent)
    assert (refused.status_code, value_of(refused, "chat-text")) == (422, "x" * 501)
    told = blue.post(**sent, headers=HTMX_HEADERS).text
    assert told == "The message is too long: at most 500 characters."


@pytest.mark.parametrize(
    "route", ["resign", "takeback", "takeback/accept", "offer/drop", "rematch"]
)
def test_a_spectator_changes_nothing(server, match, blue, route):
    before = match.view()
    answer = visitor(server).post(f"/m/{match.id}/{route}", data={"seq": before["seq"]})
    assert answer.status_code == 403
    assert match.view() == before


def test_a_tab_that_polls_counts_as_present(server):
    seated, _, _ = after_the_first_move(server)
    assert "Blue is away" in panel(seated, "orange")
    assert "Orange is connected" in panel(seated, "blue")
