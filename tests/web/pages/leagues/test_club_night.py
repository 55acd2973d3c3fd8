"""Joining from the invite, breaks and calls, without JavaScript."""

import re

import pytest

from tests.support.players import send, sign_up
from tests.support.visitors import value_of, visitor

WHOLE_PAGE = {"accept": "text/html"}


class Evening:
    """A league made by its form, whose organiser plays too."""

    def __init__(self, server, **fields):
        self.server, self.organiser = server, sign_up(visitor(server))
        form = {"name": "Dusk", "format": "swiss", "clock": "5+10", "plays": "1"} | fields
        made = send(self.organiser, "/leagues/new", **form)
        self.path, self.link = made.url.path, value_of(made, "invite")
        self.invite = self.link.partition("=")[2]

    def guest(self, name):
        send(guest := visitor(self.server), f"{self.path}/join", invite=self.invite, name=name)
        return guest

    def state(self):
        return self.server.http.get(f"/api/v1{self.path}").json()

    def start(self):
        send(self.organiser, f"{self.path}/start").raise_for_status()

    def end_round(self):
        page = self.organiser.get(self.path).text
        for round_, player in re.findall(r"award\?round=(\d+)&amp;player=(\w+)", page):
            send(self.organiser, f"{self.path}/award", round=round_, player=player, winner="draw")


@pytest.mark.parametrize(
    ("clock", "chosen", "paced"),
    [("5+10", "", True), ("3d", "", False), ("5+10", "no", False), ("3d", "yes", True)],
)
def test_a_live_clock_means_breaks_unless_the_form_says_otherwise(server, clock, chosen, paced):
    assert Evening(server, clock=clock, paced=chosen).state()["paced"] is paced


def test_a_guest_whose_answer_is_lost_joins_once_and_another_is_told_why_not(server):
    evening, ann = Evening(server), visitor(server)
    join, form = f"{evening.path}/join", {"invite": evening.invite, "name": "<Ann>"}
    ann.post(join, data=form)
    ann.cookies.delete("hemloch_session")
    assert 'id="joined"' in send(ann, join, **form).text
    assert [it["guest"] for it in evening.state()["standings"]] == [False, True]
    assert evening.path in ann.get("/leagues").text
    refused = send(visitor(server), join, **form)
    assert (refused.status_code, value_of(refused, "name")) == (409, "<Ann>")
    assert "A guest in this league has that name" in refused.text


def test_an_invite_that_is_of_no_use_says_why(server):
    stranger, rated, cancelled = visitor(server), Evening(server, rated="1"), Evening(server)
    send(cancelled.organiser, f"{cancelled.path}/cancel")
    begun = Evening(server, format="round-robin")
    gone, _ = begun.guest("Ann"), begun.guest("Bo")
    begun.start()
    for evening, why in (
        (rated, "is rated"),
        (cancelled, "was cancelled"),
        (begun, "only a Swiss"),
    ):
        page = stranger.get(evening.link).text
        assert why in page
        assert 'name="name"' not in page
    assert "not for this league" in stranger.get(rated.link[:-5]).text
    send(gone, f"{begun.path}/leave")
    assert "cannot come back" in gone.get(begun.link).text


def test_a_second_tap_starts_no_second_round(server):
    evening = Evening(server, format="round-robin")
    for name in ("Ann", "Bo"):
        evening.guest(name)
    evening.start()
    for _ in range(2):
        evening.end_round()
        assert "The break has lasted" in server.http.get(evening.path).text
        send(evening.organiser, f"{evening.path}/next", round=2).raise_for_status()
        assert len(evening.state()["rounds"]) == 2


def test_only_a_leagues_players_ask_for_the_call(server):
    evening = Evening(server)
    ann, outsider = evening.guest("Ann"), sign_up(visitor(server))
    evening.guest("Bo")
    assert "league-call.js" not in outsider.get("/rules", headers=WHOLE_PAGE).text
    assert "data-seconds" not in outsider.get("/me/league-call").text
    assert 'data-seconds="4"' in ann.get("/rules", headers=WHOLE_PAGE).text
    evening.start()
    table = f"/m/{evening.state()['rounds'][0][0]['match']}"
    for path in ("/", "/rules", "/companions", "/no-such-page"):
        assert f'href="{table}"' in ann.get(path, headers=WHOLE_PAGE).text
    assert "league-call.js" not in ann.get(table, headers=WHOLE_PAGE).text
    send(ann, f"{evening.path}/leave")
    assert "league-call.js" not in ann.get("/rules", headers=WHOLE_PAGE).text


def test_only_a_page_with_no_name_to_type_refreshes_itself(server):
    evening = Evening(server)
    assert 'http-equiv="refresh"' not in visitor(server).get(evening.link).text
    assert 'http-equiv="refresh"' in evening.guest("Ann").get(evening.link).text


@pytest.mark.parametrize("format_", ["knockout", "swiss"])
@pytest.mark.parametrize("clock", ["3d", "5+10"])
def test_a_vacation_shows_only_where_it_stops_a_clock(server, format_, clock):
    evening = Evening(server, format=format_, clock=clock)
    evening.guest("Ann"), evening.guest("Bo")
    send(evening.organiser, "/me/vacation", days=3).raise_for_status()
    evening.start()
    for path in (evening.path, f"{evening.path}/projector"):
        assert ("on vacation" in server.http.get(path).text.lower()) == (clock == "3d")


def test_sitting_out_is_told_and_a_final_is_given_up_only_by_those_in_it(server):
    evening = Evening(server, rounds="2", final="2")
    guests = [evening.guest(it) for it in ("Ann", "Bo", "Cy", "Di")]
    projector = f"{evening.path}/projector"
    assert f"{projector}?invite={evening.invite}" in evening.organiser.get(evening.path).text
    assert evening.invite not in guests[0].get(evening.path).text
    evening.start()
    send(guests[0], f"{evening.path}/sit-out", round=2, out=1)
    evening.end_round()
    send(evening.organiser, f"{evening.path}/next", round=2)
    assert "You sit out round 2." in guests[0].get(evening.path).text
    assert 'Ann</bdi><small class="away">sits out' in server.http.get(projector).text
    evening.end_round()
    pages = [it.get(evening.path).text for it in (evening.organiser, *guests)]
    assert sum("Sit out the final" in it for it in pages) == 2


def test_a_guest_who_lost_their_browser_is_told_of_the_link_and_gets_back_by_it(server):
    evening, found = Evening(server), visitor(server)
    evening.guest("Gil")
    again = send(found, f"{evening.path}/join", invite=evening.invite, name="Gil")
    assert "ask the organiser for a link" in again.text
    choices = evening.organiser.get(evening.path).text.partition('id="guest"')[2]
    (player,) = re.findall(r'<option value="([^"]+)"', choices.partition("</select>")[0])
    asking = f"{evening.path}/place-link?player={player}"
    assert found.get(asking).status_code == 403
    link = value_of(evening.organiser.get(asking), "place")
    assert "<bdi>Gil</bdi>" in found.get(link).text
    back = send(found, f"{evening.path}/place", link=link.partition("=")[2])
    assert "Gave <bdi>Gil</bdi> their place back" in back.text
    assert found.get(link).headers["location"] == evening.path
    assert "has been used" in visitor(server).get(link).text
    assert [it["given_back"] for it in evening.state()["standings"]] == [0, 1]


def test_with_too_few_for_the_final_the_organiser_ends_the_league(server):
    evening = Evening(server, rounds="1", final="2")
    guests = [evening.guest(it) for it in ("Ann", "Bo")]
    evening.start()
    for guest in guests:
        send(guest, f"{evening.path}/sit-out", round=2, out=1)
    evening.end_round()
    assert "End the league" in evening.organiser.get(evening.path).text
    assert "Too few players to go on" in server.http.get(f"{evening.path}/projector").text
    send(evening.organiser, f"{evening.path}/next", round=2)
    assert evening.state()["status"] == "finished"
