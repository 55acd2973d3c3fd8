import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from hemloch.formats.shipped import DEFAULT_SET, shipped_text
from tests.support.api import ApiMatch, bearer
from tests.support.server import ADMIN_TOKEN
from tests.support.visitors import create, guest_of, value_of, visitor, words_of

OWN_SET = shipped_text(DEFAULT_SET).replace("house-1", "mine").replace("The Spires", "The <Towers>")


def record_of(server, path):
    address = path.replace("/m/", "/api/v1/matches/") + "/record"
    return server.http.get(address, headers=bearer(ADMIN_TOKEN)).json()


def listed(client, section):
    found = re.search(rf'id="{section}".*?</section>', client.get("/").text, re.S)
    return re.findall(r'href="(/m/[^"]+)"', found[0]) if found else []


def test_the_options_reach_the_match(server):
    options = {"first": "blue", "backs": ["1", "3"], "agendas": "1", "rival": "Second"}
    record = record_of(server, create(visitor(server), "hotseat", "First", **options))
    assert record["steps"][0] == "supremacy blue"
    assert (record["backs"], record["agendas"]) == (["boneyard", "spires"], True)
    assert record["names"] == {"orange": "First", "blue": "Second"}


def test_a_form_that_names_no_cards_or_level_gets_those_that_the_home_page_offers(server):
    client = visitor(server)
    first = record_of(server, create(client, "bot", first="orange"))
    assert (first["cards"], first["names"]["blue"]) == ("house-2", "Computer (0)")
    create(client, "bot", level="3", first="orange")
    later = record_of(server, create(client, "bot", first="orange"))
    assert later["names"]["blue"] == "Computer (3)"


def test_the_computer_needs_no_name_and_plays_at_the_chosen_level(server):
    record = record_of(server, create(visitor(server), "bot", "", level="easy", first="orange"))
    assert record["names"] == {"orange": "Orange", "blue": "Computer (easy)"}
    assert (record["backs"], record["agendas"]) == ([], False)


@pytest.mark.parametrize("name", ['Zoë; "<b>" 100%', "🦇" * 40])
def test_the_name_is_remembered(server, name):
    client = visitor(server)
    create(client, name=name)
    assert value_of(client.get("/"), "name") == value_of(client.get("/new"), "name") == name


def test_a_double_click_makes_one_match(each_server):
    client = visitor(each_server)
    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda _: create(client, key="one form"), range(4)))
    assert len(paths) == 1
    assert listed(client, "yours") == list(paths)


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"name": " \0"}, "The name is empty."),
        ({"name": "n" * 41}, "at most 40 characters"),
        ({"mode": "hotseat", "rival": "r" * 41}, "at most 40 characters"),
        ({"mode": "solo"}, '"mode" must be one of'),
        ({"cards_text": "format = 1 <oops>"}, "format = 1 <oops>"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(server, wrong, told):
    client = visitor(server)
    sent = {"mode": "remote", "name": "<Kept>", "rival": "Too", "level": "hard", "first": "blue"}
    sent |= {"backs": "2", "agendas": "1", "public": "1", **wrong}
    answer = client.post("/new", data=sent)
    assert answer.status_code == 422
    assert told in words_of(answer)
    assert (value_of(answer, "name"), value_of(answer, "rival")) == (sent["name"], sent["rival"])
    ticked = dict(re.findall(r'name="(\w+)" value="([^"]*)" checked', answer.text))
    assert ticked.items() >= {"first": "blue", "backs": "2", "agendas": "1", "public": "1"}.items()
    assert '"7" selected' in answer.text
    assert listed(client, "yours") == []


def test_without_cookies_the_form_says_so_and_sets_none(server):
    answer = server.http.post("/new", data={"mode": "remote", "name": "Kept"})
    assert answer.status_code == 403
    assert "allow cookies" in answer.text
    assert "set-cookie" not in answer.headers


def test_own_cards_are_shown_to_the_host_first_and_to_the_guest_before_joining(server):
    host = visitor(server)
    shown = host.post("/new", data={"cards_text": OWN_SET, "edit": "1"})
    assert shown.status_code == 200
    assert listed(host, "yours") == []
    upload = {"cards_file": ("mine.toml", OWN_SET.encode())}
    made = host.post("/new", data={"name": "Host", "cards": "_own", "backs": "3"}, files=upload)
    waiting = host.get(made.headers["location"])
    invitation = visitor(server).get(value_of(waiting, "invite"))
    for answer in (shown, waiting, invitation):
        assert "The &lt;Towers&gt;" in answer.text
    assert "does not use the house cards" in invitation.text
    assert "Back side up: The <Towers>" in words_of(invitation)


def test_your_matches_put_your_turn_first_and_ended_ones_last(each_server):
    yours = ApiMatch(each_server, join=False, first="blue")
    client = guest_of(yours, each_server)
    waiting, ended = create(client), create(client, "bot", first="orange")
    client.post(f"{ended}/resign")
    assert listed(client, "yours") == [f"/m/{yours.id}", waiting, ended]
    told = words_of(client.get("/"))
    assert told.index("Your turn") < told.index("Your name")
    assert "You lost" in told


def test_only_public_tables_are_listed(server):
    host, stranger = visitor(server), visitor(server)
    unlisted, public = create(host), create(host, public="1")
    assert f"{public}/join" in listed(stranger, "public")
    assert unlisted not in stranger.get("/").text
    visitor(server).post(f"{public}/join", data={"name": "Guest"})
    assert public in listed(stranger, "public")
    assert f"{public}/join" not in stranger.get("/lobby").text


@pytest.mark.parametrize("mode", ["bot", "hotseat"])
def test_a_match_that_begins_at_once_first_shows_own_cards(server, mode):
    client, sent = visitor(server), {"cards": "_own", "cards_text": OWN_SET, "first": "orange"}
    shown = client.post("/new", data={"mode": mode, **sent})
    assert (shown.status_code, "The &lt;Towers&gt;" in shown.text) == (200, True)
    seen = re.search(r'name="seen" value="(\w+)"', shown.text)[1]
    edited = {**sent, "cards_text": OWN_SET.replace("Towers", "Tors")}
    assert client.post("/new", data={"mode": mode, "seen": seen, **edited}).status_code == 200
    assert record_of(server, create(client, mode, seen=seen, **sent))["cards"]["id"] == "mine"
