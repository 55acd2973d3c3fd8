"""The pages offer the newest house set alone. What already has the first one keeps it."""

import re

import pytest

from hemloch.formats.cards import read_card_set
from hemloch.formats.shipped import NEWEST_SET, shipped_cards
from tests.support.api import ApiMatch, bearer
from tests.support.players import register, sign_up
from tests.support.visitors import create, link_in, visitor

FIRST_EDITION = "House cards, first edition"


def house_choices(answer):
    return dict(
        re.findall(r'(?:value="|href="/cards\?cards=)(house-\d)"[^>]*>([^<]*)', answer.text)
    )


def test_every_picker_offers_the_newest_set_alone(server):
    client = sign_up(visitor(server))
    for path in ("/", "/new", "/leagues/new", "/sets"):
        assert house_choices(client.get(path)) == {"house-2": "House cards"}, path
    shown = client.get("/cards")
    assert '<h1 class="set-name">House cards</h1>' in shown.text
    assert "house-1" not in shown.text


@pytest.mark.parametrize("path", ["/new", "/cards"])
def test_a_link_to_the_first_set_still_chooses_it(server, path):
    answer = server.http.get(path, params={"cards": "house-1"})
    assert house_choices(answer) == {"house-2": "House cards", "house-1": FIRST_EDITION}
    assert re.search(r'house-1" (checked|aria-current)', answer.text)


@pytest.mark.parametrize(("id_", "title"), [("house-1", FIRST_EDITION), ("house-2", "House cards")])
def test_a_match_and_a_league_say_which_set_they_have(server, id_, title):
    host = visitor(server)
    path = create(host, cards=id_)
    assert f"The cards: {title}</summary>" in host.get(path).text
    asked = {"name": "Dusk", "format": "swiss", "cards": id_}
    headers = bearer(register(server).json()["token"])
    league = server.http.post("/api/v1/leagues", json=asked, headers=headers).json()
    assert f"<bdi>{title}</bdi>" in server.http.get(f"/leagues/{league['id']}").text


def test_programs_read_the_names_that_the_sets_are_stored_with(server):
    for id_, name in (("house-1", "House cards"), ("house-2", "House cards 2")):
        assert ApiMatch(server, cards=id_).get("/cards").json()["name"] == name


@pytest.mark.parametrize("path", ["/new", "/cards/check"])
def test_the_pages_template_is_the_set_that_they_offer(server, path):
    template = server.http.get(link_in(server.http.get(path), "Download the template"))
    assert read_card_set(template.content) == shipped_cards(NEWEST_SET)
