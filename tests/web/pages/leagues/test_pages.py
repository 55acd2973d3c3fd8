"""A league's page as its watchers and its organiser meet it."""

import html
import re

import pytest

from hemloch.formats.shipped import default_cards
from hemloch.model.leagues.league import League, Member, Options, Pairing
from hemloch.model.names import DELETED_NAME
from hemloch.views.leagues import NO_ROLE, Role
from hemloch.web.rendering.leagues import LeagueViewer, renderer_for
from tests.support.api import assert_refused, bearer
from tests.support.players import PASSWORD, register, send, signed_in
from tests.support.server import ADMIN_TOKEN


class Four:
    """A round robin that has begun. The first of its players runs it."""

    def __init__(self, server):
        self.server = server
        made = [register(server).json() for _ in range(4)]
        self.tokens = {it["name"]: bearer(it["token"]) for it in made}
        self.organiser = made[0]["name"]
        league = self.post("/leagues", self.organiser, name="Dusk", format="round-robin").json()
        self.path = f"/leagues/{league['id']}"
        for name in self.tokens:
            self.post(f"{self.path}/join", name, invite=league["invite"])
        self.first, self.second = self.post(f"{self.path}/start", self.organiser).json()["rounds"][
            0
        ]

    def post(self, path, who, /, **body):
        return self.server.http.post(f"/api/v1{path}", json=body, headers=self.tokens[who])

    def resign(self, pairing):
        self.post(f"/matches/{pairing['match']}/resign", pairing["blue"]).raise_for_status()


@pytest.fixture
def four(server):
    return Four(server)


def changes(stream):
    """The elements that a stream sends for each change, by id."""
    sent, lines = {}, []
    for line in stream.iter_lines():
        if line.startswith("data: "):
            lines.append(line.removeprefix("data: "))
        elif line == ": ping":
            yield {}
        elif lines:
            text, lines = "\n".join(lines), []
            sent[re.match(r'<\w+ id="([\w-]+)"', text)[1]] = text
            if "league-version" in text:
                yield sent
                sent = {}


def test_a_result_sends_each_watcher_only_what_changed_on_their_own_page(server, four):
    watchers = (
        signed_in(server, four.first["blue"]),
        server.client(headers={"Accept-Language": "de"}),
    )
    asked = [{"seq": re.search(r'data-seq="(\d+)"', it.get(four.path).text)[1]} for it in watchers]
    with (
        watchers[0].stream("GET", f"{four.path}/stream", params=asked[0]) as own,
        watchers[1].stream("GET", f"{four.path}/stream", params=asked[1]) as german,
    ):
        streams = changes(own), changes(german)
        assert list(map(next, streams)) == [{}, {}]
        four.resign(four.first)
        own, german = sent = [next(filter(None, it)) for it in streams]
    for watcher, elements, personal in zip(watchers, sent, ({"notices"}, set()), strict=True):
        cells = {it for it in elements if re.fullmatch(r"c\d-\d", it)}
        assert len(cells) == 2
        assert elements.keys() - cells == {"standings", "round", "league-version", *personal}
        page = watcher.get(four.path).text
        assert all(elements[it] in page for it in elements if it != "league-version")
    assert [it["standings"].count('class="own"') for it in (own, german)] == [1, 0]

    with watchers[0].stream("GET", f"{four.path}/stream", params=asked[0]) as behind:
        assert list(next(changes(behind))) == ["league"]


def test_an_award_form_leaves_a_result_that_came_meanwhile(server, four):
    organiser = signed_in(server, four.organiser)
    link = re.search(r'href="([^"]*/award[^"]*)"', organiser.get(four.path).text)[1]
    form = organiser.get(html.unescape(link)).text
    fields = dict(re.findall(r'name="(round|player|seen)" value="(\w+)"', form))
    four.resign(four.first)
    assert send(organiser, f"{four.path}/award", **fields, winner="blue").status_code == 409
    award = {"round": 1, "name": four.first["blue"], "winner": "blue", "replaces": "running"}
    assert_refused(four.post(f"{four.path}/award", four.organiser, **award), 409, "stale")
    assert server.http.get(f"/api/v1{four.path}").json()["rounds"][0][0]["decided"] == "played"

    assert_refused(four.post(f"{four.path}/delete", four.organiser), 409, "league-played")
    assert organiser.get(f"{four.path}/delete").status_code == 409


def test_deleting_an_unplayed_league_ends_its_streams_and_its_matches(server, four):
    organiser = signed_in(server, four.organiser)
    assert_refused(four.post(f"{four.path}/delete", four.first["blue"]), 403, "not-organiser")
    assert f'href="{four.path}/delete"' in organiser.get(four.path).text
    assert organiser.get(f"{four.path}/delete").status_code == 200
    with server.http.stream("GET", f"{four.path}/stream") as stream:
        for _ in range(2):
            assert send(organiser, f"{four.path}/delete").url.path == "/leagues"
        stream.read()
    for path in (four.path, f"{four.path}/stream", f"/m/{four.first['match']}"):
        assert server.http.get(path).status_code == 404


@pytest.mark.parametrize("by", ["organiser", "admin"])
def test_a_players_open_list_hears_that_a_match_is_deleted(server, four, by):
    player = signed_in(server, four.first["blue"])
    with player.stream("GET", "/me/stream") as stream:
        polls = (it for it in stream.iter_lines() if it == "event: poll")
        next(polls)
        if by == "admin":
            path = f"/admin/matches/{four.first['match']}/delete"
            server.http.post(path, headers=bearer(ADMIN_TOKEN))
        else:
            four.post(f"{four.path}/delete", four.organiser)
        next(polls)


def test_a_deleted_player_is_called_so_in_the_readers_language(server, four):
    gone = four.first["blue"]
    four.post(f"{four.path}/award", four.organiser, round=1, name=gone, winner="draw")
    four.post(f"{four.path}/withdraw", four.organiser, name=gone)
    leaver = signed_in(server, gone)
    whose = re.search(r'name="whose" value="(\w+)"', leaver.get("/me/delete").text)[1]
    send(leaver, "/me/delete", whose=whose, password=PASSWORD)
    german = {"Accept-Language": "de"}
    counts = [
        server.http.get(four.path, headers=it).text.count(DELETED_NAME) for it in ({}, german)
    ]
    assert counts == [7, 0]


def test_the_sheet_follows_the_language_and_its_region(server, four):
    four.post(f"{four.path}/award", four.organiser, round=1, name=four.organiser, winner="draw")
    for wish, points in {
        "en-DE": ",1,0.5,",
        "de": ";1;0,5;",
        "de-XX,en": ";1;0,5;",
        "es-ES,es": ";1;0,5;",
        "es-419,es": ",1,0.5,",
    }.items():
        sheet = server.http.get(f"{four.path}/standings.csv", headers={"Accept-Language": wish})
        assert f'"{four.organiser}"{points}' in sheet.text


def test_a_league_whose_first_round_is_held_says_so():
    members = tuple(Member(it, it) for it in "ABC")
    listing = "id", "Dusk", "swiss", "playing", 0, 2, 0
    held = League(*listing, members[0], "", Options(default_cards()), members=members, held_until=1)
    for role in (NO_ROLE, Role(members[0], is_organiser=True)):
        assert 'id="held"' in renderer_for(held).whole(LeagueViewer(role, None))


def page_after(*results):
    """A spectator's page of a finished round robin. A result is as in "AB", "orange", "played"."""
    members = tuple(Member(it, f"<{it}>") for it in "ABCD")
    pairings = tuple(Pairing(1 + n, *pair, f"m{n}", *it) for n, (pair, *it) in enumerate(results))
    listing = "id", "Dusk", "round-robin", "finished", len(results), len(results), 0
    options = Options(default_cards())
    league = League(*listing, members[0], "", options, members=members, pairings=pairings)
    return renderer_for(league).whole(LeagueViewer(NO_ROLE, None))


def test_a_tie_break_has_a_column_once_it_decides_and_a_shared_first_place_has_names():
    level = page_after(("AB", "orange", "played"), ("CD", "orange", "played"))
    assert re.findall(r'<abbr title="(.*?)"', level) == []
    assert "<bdi>&lt;A&gt;</bdi> and <bdi>&lt;C&gt;</bdi> share first place." in level
    broken = page_after(("AB", "orange", "played"), ("BC", "orange", "played"))
    assert re.findall(r'<abbr title="(.*?)"', broken) == ["Head to head"]
    assert broken.count('<td class="number tie">') == 4


def test_a_closed_match_is_told_from_a_double_forfeit():
    closed, missed = (page_after(("AB", "nobody", it)) for it in ("played", "forfeit"))
    assert [it.count('class="closed"') for it in (closed, missed)] == [2, 0]
    assert "<small>Closed with no result</small>" in closed
    assert "<small>Both forfeited</small>" in missed


def test_a_vacation_shows_beside_the_name_and_stops_the_leagues_clocks(server, four):
    away = four.first["orange"]
    with server.http.stream("GET", f"{four.path}/stream") as stream:
        sent = changes(stream)
        next(sent)
        until = four.post("/me/vacation", away, days=9).json()["until"]
        assert next(sent)["standings"].count('class="vacation"') == 1
    four.resign(four.first)
    four.resign(four.second)
    league = server.http.get(f"/api/v1{four.path}").json()
    assert [it["name"] for it in league["standings"] if it["vacation_until"] == until] == [away]
    (later,) = (it for it in league["rounds"][1] if away in (it["orange"], it["blue"]))
    view = server.http.get(f"/api/v1/matches/{later['match']}").json()
    assert view["vacations"]["orange" if later["orange"] == away else "blue"] == until
    assert_refused(four.post(f"/matches/{later['match']}/pause", away), 409, "no-pause")
    assert '<bdi class="league">Dusk</bdi>' in signed_in(server, away).get("/me").text
    four.post("/me/vacation", away, days=0)
    assert 'class="vacation"' not in server.http.get(four.path).text
