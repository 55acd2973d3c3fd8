"""A league's projector page."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hemloch.runtime.topics import projector_topic
from hemloch.services.leagues import projector
from hemloch.views.projector import small_match
from hemloch.web.rendering.projector import projector_for
from tests.support.api import bearer
from tests.support.browser import assert_accessible
from tests.support.players import register, signed_in
from tests.support.rated_play import SeatedLeague
from tests.web.pages.leagues.test_pages import Four

FULL_HD = {"width": 1920, "height": 1080}


def test_only_those_who_have_the_invite_are_shown_it(server):
    organiser, member = register(server).json(), register(server).json()
    body = {"name": "Dusk", "format": "round-robin"}
    made = server.http.post("/api/v1/leagues", json=body, headers=bearer(organiser["token"])).json()
    path = f"/leagues/{made['id']}/projector"
    server.http.post(
        f"/api/v1/leagues/{made['id']}/join", json=made, headers=bearer(member["token"])
    )
    for client, invite, shown in (
        (signed_in(server, organiser["name"]), "", True),
        (signed_in(server, member["name"]), "", False),
        (server.http, made["invite"], True),
        (server.http, "wrong", False),
    ):
        page = client.get(path, params={"invite": invite}).text
        with client.stream("POST", f"{path}/stream", params={"invite": invite}) as stream:
            sent = "".join(iter(stream.iter_lines().__next__, ""))
        for text in (page, sent):
            assert (made["invite"] in text, 'class="qr"' in text) == (shown, shown)
    assert f'href="{path}"' in server.http.get(f"/leagues/{made['id']}").text
    assert server.http.get("/leagues/nonesuch/projector").status_code == 404


@pytest.mark.anyio
async def test_watchers_share_one_read_and_are_sent_only_the_match_that_changed(lite, monkeypatch):
    monkeypatch.setattr("hemloch.runtime.projectors.REFRESH_SECONDS", 3600)
    club = await SeatedLeague.gather(lite)
    before = await projector.fetch(lite, club.id)
    earlier, listener = projector_for(before), lite.topics.listen(projector_topic(club.id))
    await club.get_under_way(first := before.league.undecided[0])
    assert await projector.fetch(lite, club.id) is before

    await lite.projectors.refresh()
    assert await listener.woken()
    after = await projector.fetch(lite, club.id)
    sent = projector_for(after).events_since(earlier, None)
    assert re.findall(rb'<\w+ id="([\w-]+)"', sent) == [f"match-{first.match_id}".encode()]
    assert projector_for(after).events_since(earlier, None) is sent
    await lite.projectors.refresh()
    assert await projector.fetch(lite, club.id) is after


@pytest.mark.anyio
async def test_a_running_match_looks_the_same_whatever_its_secrets(lite):
    club = await SeatedLeague.gather(lite, agendas=True)
    match = await lite.matches.fetch((await club.now()).undecided[0].match_id)
    state = match.play.state
    swapped = replace(state, cohorts=state.cohorts[::-1], agendas=state.agendas[::-1])
    assert swapped != state
    other = replace(match, replayed=replace(match.play, state=swapped))
    assert small_match(other) == small_match(match)


def test_the_page_follows_a_league_to_its_winner(server, new_page):
    page, four = new_page(viewport=FULL_HD), Four(server)
    page.goto(server.url + four.path)
    page.get_by_role("link", name="Projector").click()
    expect(page.locator(".tile .time")).to_have_count(4)
    four.resign(four.first)
    expect(page.locator(".tile.over .victor")).to_contain_text(four.first["orange"])
    expect(page.locator(".tile.over .note")).to_have_text("By resignation")
    expect(page.locator(".tile.over .line > b")).to_have_count(0)
    expect(page.locator(".places li").first).to_contain_text(four.first["orange"])
    assert_accessible(page)
    for name in set(four.tokens) - {four.first["orange"]}:
        four.post(f"{four.path}/leave", name)
    expect(page.locator("#winner")).to_contain_text(four.first["orange"])
