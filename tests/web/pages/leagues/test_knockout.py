"""Knockouts and finals, through the API and on their pages."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import assert_refused, bearer
from tests.support.browser import PHONE, assert_accessible
from tests.support.players import register, send, signed_in
from tests.web.pages.leagues.test_projector import FULL_HD

CUT_OFF = """() => [...document.querySelectorAll("#projector :is(li, h2, .line)")].filter((it) => {
  const own = it.getBoundingClientRect();
  const frame = (it.closest("#side") ?? document.documentElement).getBoundingClientRect();
  return own.bottom > frame.bottom + 1 || own.right > frame.right + 1 || own.top < frame.top - 1;
}).map((it) => it.textContent)"""


class Night:
    """A league of guests, who are named by their seeds."""

    def __init__(self, server, count, **options):
        self.server, self.organiser = server, register(server).json()
        made = self.post("/leagues", name="Dusk", **options).json()
        self.path = f"/leagues/{made['id']}"
        for seed in range(1, count + 1):
            joining = {"invite": made["invite"], "name": f"Seed {seed} of the evening"}
            server.http.post(f"/api/v1{self.path}/join", json=joining).raise_for_status()

    def post(self, path, /, **body):
        headers = bearer(self.organiser["token"])
        return self.server.http.post(f"/api/v1{path}", json=body, headers=headers)

    def start(self):
        return self.post(f"{self.path}/start").json()

    def award(self, pairing, winner, **more):
        asked = {"round": pairing["round"], "name": pairing["orange"], "winner": winner}
        return self.post(f"{self.path}/award", **asked, **more)


def test_the_api_plays_a_knockout_with_byes_and_a_replay(server):
    night = Night(server, 3, format="knockout")
    for wrong in ({"format": "knockout", "final": 2}, {"format": "swiss", "final": 3}):
        assert night.post("/leagues", name="Dusk", **wrong).status_code == 422
    state = night.start()
    ((first,),) = state["rounds"]
    assert [[it["seeds"] for it in ties] for ties in state["bracket"]] == [[[1], [2, 3]], [[]]]
    for _ in range(2):
        ((_, replay),) = night.award(first, "draw", match=first["match"]).json()["rounds"]
    assert (replay["orange"], replay["blue"]) == (first["blue"], first["orange"])

    assert night.award(first, "draw").json()["rounds"][0][1] == replay
    state = night.award(replay, "draw", match=replay["match"]).json()
    tie = state["bracket"][0][1]
    assert (tie["matches"], tie["winner"]) == ([first["match"], replay["match"]], first["orange"])
    assert_refused(night.award(replay, "orange"), 409, "played-on")
    state = night.award(state["rounds"][1][0], "blue").json()
    assert (state["status"], state["winners"]) == ("finished", [first["orange"]])


def test_an_award_form_sent_twice_leaves_the_replay_alone(server):
    night = Night(server, 4, format="knockout")
    night.start()
    organiser = signed_in(server, night.organiser["name"])
    link = re.search(r'href="([^"]*/award[^"]*)"', organiser.get(night.path).text)[1]
    form = organiser.get(html.unescape(link)).text
    fields = dict(re.findall(r'name="(round|player|seen|match)" value="(\w+)"', form))
    for _ in range(2):
        page = send(organiser, f"{night.path}/award", **fields, winner="draw").text
        assert (page.count('class="tie on"'), page.count("/award?")) == (2, 2)


@pytest.mark.parametrize(("format_", "final"), [("swiss", 4), ("knockout", None)])
def test_the_form_gives_a_final_to_any_format_but_a_knockout(server, format_, final):
    organiser = signed_in(server, register(server).json()["name"])
    fields = {"name": "Dusk", "format": format_, "clock": "3d", "final": "4"}
    path = send(organiser, "/leagues/new", **fields).url.path
    assert server.http.get(f"/api/v1{path}").json()["final"] == final


def test_the_bracket_is_live_on_a_phone(server, new_page):
    page, night = new_page(viewport=PHONE), Night(server, 9, format="knockout")
    ((first,),) = night.start()["rounds"]
    page.goto(server.url + night.path)
    expect(page.locator(".tie.on")).to_have_count(1)
    night.award(first, "blue")
    expect(page.locator(".tie.on")).to_have_count(4)
    expect(page.locator(".seeded.through")).to_contain_text(first["blue"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)


@pytest.mark.parametrize("format_", ["swiss", "knockout"])
def test_the_projector_has_room_for_a_full_league(server, new_page, format_):
    page, night = new_page(viewport=FULL_HD), Night(server, 64, format=format_)
    page.goto(f"{server.url}{night.path}/projector")
    expect(page.locator(".joined li")).to_have_count(64)
    assert page.evaluate(CUT_OFF) == []
    night.start()
    expect(page.locator(".tile")).to_have_count(32)
    assert page.locator("#side").is_visible() == (format_ == "swiss")
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate("document.documentElement.scrollHeight") == FULL_HD["height"]


def test_the_projectors_last_screen_has_the_final(server):
    night = Night(server, 4, format="swiss", rounds=1, final=2)
    for pairing in night.start()["rounds"][0]:
        state = night.award(pairing, "orange").json()
    night.award(state["rounds"][1][0], "blue")
    page = server.http.get(f"{night.path}/projector").text
    assert all(it in page for it in ('id="winner"', 'class="seeded through"', "plain places"))
