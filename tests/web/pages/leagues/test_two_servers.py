"""A whole league through plain forms and links, on two servers."""

import re

import pytest

from tests.support.admin import Admin
from tests.support.players import PASSWORD, send
from tests.support.visitors import link_in, value_of, visitor, words_of


@pytest.mark.postgres
def test_an_invited_stranger_takes_a_name_and_plays_a_league_on_two_servers(
    own_server, new_database
):
    url = new_database("postgres")
    one, two = [
        it.ready() for it in [own_server(url, wait=False, registration="invited") for _ in "12"]
    ]
    assert "needs an invitation" in words_of(visitor(one).get("/sign-up"))
    assert send(visitor(one), "/sign-up", name="Ada", password=PASSWORD).status_code == 403
    shown = Admin(one).post("/invitations", uses="3").headers["location"].partition("show=")[2]
    invitation = value_of(Admin(one).get("/invitations", show=shown), "link").partition("=")[2]

    def newcomer(server, name, then=""):
        client, fields = visitor(server), {"invitation": invitation, "then": then}
        assert "Take this name" in client.get("/sign-up", params=fields).text
        code = send(client, "/sign-up", name=name, password=PASSWORD, **fields)
        assert link_in(code, "I have kept it") == (then or "/me")
        return client

    ada, form = (
        newcomer(one, "=Ada"),
        {"name": "<i>Dusk", "format": "swiss", "clock": "1d", "plays": "1"},
    )
    assert "whole number from 1 to 15" in words_of(send(ada, "/leagues/new", **form, rounds="x"))
    made, again = (send(ada, "/leagues/new", **form, key="twice") for _ in range(2))
    path, invite = made.url.path, value_of(made, "invite").partition("=")[2]
    assert (again.url.path, "<i>Dusk" in made.text) == (path, False)
    assert "at least 3 players" in words_of(send(ada, f"{path}/start"))
    others = [newcomer(two, name, f"{path}?invite={invite}") for name in ("Ben", "Cy")]
    assert "used up" in words_of(visitor(one).get("/sign-up", params={"invitation": invitation}))
    for client in others:
        assert "You are in" in words_of(send(client, f"{path}/join", invite=invite))
    assert [it.get(f"{path}/start").status_code for it in (others[0], ada)] == [403, 200]

    with two.http.stream("GET", f"{path}/stream") as stream:
        events = (line for line in stream.iter_lines() if "league-version" in line)
        next(events)
        begun = send(ada, f"{path}/start")
        next(events)
    send(ada, f"{link_in(begun, 'Go to your match')}/resign")
    assert "Round 2 of 2" in words_of(others[0].get(path))
    asked = ada.get(link_in(ada.get(path), "Award…"))
    player = re.search(r'name="player" value="(\w+)"', asked.text)[1]
    ended = words_of(send(ada, f"{path}/award", round="2", player=player, winner="draw"))
    assert "Ben and Cy share first place." in ended
    assert "Awarded ½–½ in round 2" in ended
    assert '\r\n"\'=Ada",3,1,' in two.http.get(f"{path}/standings.csv").text
