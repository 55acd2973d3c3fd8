import re

from playwright.sync_api import expect

from tests.support.admin import Admin
from tests.support.api import ApiMatch
from tests.support.browser import PHONE
from tests.support.layout import assert_on_one_screen
from tests.support.programs import eventually
from tests.support.table import Player
from tests.support.visitors import (
    assert_accessible_at_both_sizes,
    create,
    expect_view,
    guest_of,
    press,
    sit_down,
    visitor,
    words_of,
)

WRONG_DATE = "Date.now = () => 1e12;"


def let_a_second_pass(server):
    """The log stamps no quicker move."""
    later = server.http.get("/uptime").json() + 1500
    server.sql("UPDATE uptime SET counted = counted + 1500")
    eventually(lambda: server.http.get("/uptime").json() >= later)


def test_the_page_counts_down_warns_and_is_told_of_a_gift_and_of_the_end(own_server, new_page):
    server, page = own_server(), new_page(human_pace=True, viewport=PHONE)
    page.add_init_script(WRONG_DATE)
    match = sit_down(page, server, first="blue", clock={"seconds": 600})
    clock = page.locator("#clock-blue")
    expect(clock).to_have_class(re.compile("running"))
    let_a_second_pass(server)
    Player(page).move()
    expect(clock).to_have_text("10:00")
    expect(page.locator("#abort")).to_be_attached()
    let_a_second_pass(server)
    expect_view(page, match.move())
    expect(page.locator("#abort")).not_to_be_attached()
    expect(clock).to_have_text(re.compile(r"^9:[1-5]\d$"))
    expect(page.locator("#log small")).to_have_count(2)
    assert_on_one_screen(page)
    assert_accessible_at_both_sizes(page)

    server.sql("UPDATE uptime SET counted = counted + 545000")
    page.wait_for_function("fetch('/uptime').then((it) => it.json()).then((it) => it > 545000)")
    page.evaluate("setInterval(() => emit('stream:reconnected'), 200)")
    expect(page.locator("#time")).to_contain_text("Time is short")
    expect(clock).to_have_class(re.compile("short"))
    page.reload()
    match.post("/time", "orange")
    expect(page.locator("#sidebar-message")).to_contain_text("given you more time")
    expect(clock).to_have_text(re.compile(r"^1:\d\d$"))
    press(page, "Menu")
    press(page, "Give 1 min")
    expect(page.locator("#clock-orange")).to_have_text("11:00")

    server.sql("UPDATE uptime SET counted = counted + 200000")
    expect(page.locator("#prompt")).to_contain_text("You ran out of time")
    expect(clock).to_have_text("0:00")
    for route in ("replay", "log"):
        assert "ran out of time" in page.request.get(f"{server.url}/m/{match.id}/{route}").text()


def test_the_form_offers_clocks_and_the_invite_tells_of_one(server):
    host = visitor(server)
    path = create(host, clock="3d", public="1")
    assert "It has a clock: 3 days a move." in words_of(visitor(server).get(f"{path}/join"))
    assert "5:00" in host.get(create(host, "hotseat", clock="5+10")).text
    assert host.post("/new", data={"mode": "bot", "clock": "2d"}).status_code == 422


def test_a_silent_rival_is_away_and_then_the_win_can_be_claimed(server):
    match = ApiMatch(server, join=False, first="orange")
    client, path = guest_of(match, server), f"/m/{match.id}"

    def backdate(days):
        ms, its = days * 86_400_000, f"'{match.id}'"
        server.sql(f"UPDATE entries SET at = at - {ms} WHERE match_id = {its}")
        server.sql(f"UPDATE matches SET since = since - {ms}, rev = rev + 1 WHERE id = {its}")
        Admin(server).post(f"/matches/{match.id}/verify")

    assert client.post(f"{path}/silence/claim").status_code == 409
    backdate(2)
    assert re.search(r"away for 2 d.*With no move in (5 d|4 d 23 h)", words_of(client.get(path)))
    backdate(5)
    assert "has not moved for a week" in words_of(client.get(path))
    assert client.post(f"{path}/silence/claim").status_code == 303
    assert "claimed after 7 days" in words_of(client.get(path))
    assert match.view()["result"] == {"winner": "blue", "reason": "awarded", "influence": None}


def test_the_admin_awards_with_a_reason_that_the_players_see(server):
    match, admin = ApiMatch(server), Admin(server)
    assert "Award…" in admin.read(f"/matches/{match.id}")
    path = f"/matches/{match.id}/award"
    assert admin.post(path, winner="blue", reason=" ").status_code == 422
    assert admin.post(path, winner="blue", reason="<No show>").status_code == 303
    assert match.view()["awarded_because"] == "<No show>"
    assert "&lt;No show&gt;" in server.http.get(f"/m/{match.id}").text
    assert "Awarded a result: blue; <No show>" in admin.read("/audit", match=match.id)
