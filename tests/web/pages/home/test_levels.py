import re

from hemloch.bots.levels import level_above
from hemloch.engine import result
from hemloch.formats.records import read_record
from hemloch.services.matches.records import level_in
from tests.support.api import ApiMatch
from tests.support.selfplay import sensible_match
from tests.support.table import StoredMatch, last_move
from tests.support.visitors import create, visitor, words_of


def offered(client):
    """The level and the cards that the home page has chosen."""
    text = client.get("/").text
    level = re.search(r'<select name="level".*?value="(\w+)" selected', text, re.DOTALL)[1]
    return level, re.search(r'name="cards" value="([\w-]+)" checked', text)[1]


def test_a_newcomer_gets_the_first_level_and_the_fair_cards_and_then_their_last_level(server):
    client = visitor(server)
    assert offered(client) == ("0", "house-2")
    assert "Computer (level 3)" in words_of(client.get(create(client, "bot", level="3")))
    create(client, "hotseat", level="8")
    assert offered(client) == ("3", "house-2")
    create(client, "bot", level="normal")
    assert offered(client) == ("4", "house-2")
    assert "Computer (level 0)" in words_of(client.get(create(client, "bot", level="0")))
    assert offered(client) == ("0", "house-2")


def test_the_api_takes_a_number_for_a_level_and_keeps_the_first_cards(server):
    assert ApiMatch(server, "bot", level="2").get("/cards").json()["id"] == "house-1"
    body = {"mode": "bot", "name": "Orange", "level": "9"}
    assert server.http.post("/api/v1/matches", json=body).status_code == 422


def about_to_win(server):
    def ends_with_oranges_win(play):
        return play.actors[-1] == result(play.state).winner == "orange"

    began, move = last_move(next(filter(ends_with_oranges_win, map(sensible_match, range(50)))))
    return StoredMatch(server, began, "bot"), move


def test_each_button_opens_its_own_level_whichever_was_pressed_before(server):
    match, move = about_to_win(server)
    match.confirm("orange", move)
    opened = []
    for up, level in (("", "normal"), ("1", "5"), ("1", "5"), ("", "normal")):
        opened.append(match.request("POST", "/rematch", "orange", data={"up": up}))
        view = server.http.get(opened[-1].headers["location"].replace("/m/", "/api/v1/matches/"))
        assert f"Computer ({level})" in view.text
    assert opened[1].headers["location"] == opened[2].headers["location"]


def test_whoever_beats_the_computer_is_offered_the_next_level(server):
    match, move = about_to_win(server)
    assert "Try level 5" in match.confirm("orange", move, live=True).text
    assert "Try level" not in match.request("GET", "", None).text
    first, second = (match.request("POST", "/rematch", "orange", data={"up": 1}) for _ in "12")
    assert first.headers["location"] == second.headers["location"]
    assert first.cookies["hemloch_level"] == "5"
    assert "Computer (level 5)" in words_of(server.http.get(first.headers["location"]))


def test_level_0_is_kept_by_a_rematch_and_by_playing_on_from_its_record(server):
    client = visitor(server)
    match = create(client, "bot", level="0", first="orange")
    client.post(f"{match}/resign")
    assert "Computer (level 0)" in words_of(client.post(f"{match}/rematch", follow_redirects=True))
    assert "Against Computer (level 0)" in words_of(client.get("/me"))
    record = read_record(client.get(f"{match}/record").text)
    assert (level_in(record), level_above(level_in(record))) == ("0", "1")
    assert ApiMatch(server, "bot", level="0", first="blue").get().json()["names"] == {
        "orange": "Orange",
        "blue": "Computer (0)",
    }


def test_whoever_loses_is_offered_the_same_level_again(server):
    client = visitor(server)
    match = create(client, "bot", level="2", first="orange")
    lost = client.post(f"{match}/resign", follow_redirects=True).text
    assert re.findall(r'<button id="([\w-]+)"[^>]* form="rematch"', lost) == ["again"]
    again = client.post(f"{match}/rematch", data={"up": 1}, follow_redirects=True)
    assert "Computer (level 2)" in words_of(again)
