"""Whole matches in Chromium, from the home page to the final Influence."""

import random
from itertools import count

import httpx
from playwright.sync_api import expect

from hemloch.engine import result
from tests.support.api import bearer
from tests.support.browser import force_goto
from tests.support.table import WAIT_FOR_ANSWER, Player, StoredMatch, house_match

SMALL = {"viewport": {"width": 1024, "height": 640}}


def start(server, page, button):
    page.goto(server.url)
    page.get_by_label("Your name").first.fill("Orange")
    page.get_by_role("button", name=button).click()
    return page


def assert_result_shown(server, page):
    match_id = page.url.split("/m/")[1].split("?")[0]
    view = server.http.get(f"/api/v1/matches/{match_id}").json()
    for seat, parts in view["result"]["influence"].items():
        cells = {name: str(points) for name, points in parts.items()}
        if view["result"]["reason"] != "influence":
            placed = sum(len(it[seat]["markers"]) for it in view["board"]["districts"])
            cells["markers"] += f" {placed} placed"
        expect(page.locator(f".final .{seat} td")).to_have_text(list(cells.values()))


def test_a_level_match_shows_how_many_markers_each_has_placed(server, new_page):
    plays = map(house_match, count())
    level = next(it for it in plays if result(it.state).reason == "markers")
    match, page = StoredMatch(server, level), new_page(**SMALL)
    page.goto(f"{server.url}/m/{match.id}")
    assert_result_shown(server, page)


def test_a_remote_match_between_two_pages(server, new_page):
    host, guest = start(server, new_page(**SMALL), "Play a friend"), new_page(**SMALL)
    guest.goto(host.input_value("#invite"))
    guest.get_by_label("Your name").fill("Blue")
    guest.get_by_role("button", name="Join the match").click()
    players = [Player(host, 1), Player(guest, 2)]
    while mover := next((player for player in players if player.turn == "yours"), None):
        mover.move()
        for player in players:
            player.catch_up(mover.seq)
    for page in (host, guest):
        assert_result_shown(server, page)


def test_a_hot_seat_match_begins(server, new_page):
    """test_browser_secrecy.py plays one to its end."""
    player = Player(start(server, new_page(**SMALL), "Play on this screen"))
    seq = player.seq
    player.move()
    assert (player.seq, player.turn) == (seq + 1, "yours")


def rival_joins(server, invite):
    """Blue takes the seat through the API. Returns a function that plays until orange's turn."""
    address = httpx.URL(invite)
    path = f"/api/v1/matches/{address.path.split('/')[2]}"
    joined = server.http.post(f"{path}/join", json={"name": "Blue", **address.params})
    headers = bearer(joined.json()["token"])

    def reply():
        while (view := server.http.get(path, headers=headers).json())["options"]:
            move = {"seq": view["seq"], "steps": []}
            while not view.get("complete"):
                move["steps"].append(view["options"][0])
                view = server.http.post(f"{path}/preview", json=move, headers=headers).json()
            server.http.post(f"{path}/moves", json=move, headers=headers).raise_for_status()
        return view["seq"]

    return reply


def test_a_match_with_javascript_off(server, new_page):
    page = start(server, new_page(java_script_enabled=False, **SMALL), "Play a friend")
    player, reply, address = (
        Player(page),
        rival_joins(server, page.input_value("#invite")),
        page.url,
    )
    while True:
        reply()
        force_goto(page, address)
        if player.turn != "yours":
            break
        player.move()
    assert_result_shown(server, page)


def test_a_match_by_keyboard_alone(server, new_page):
    page, chance = new_page(**SMALL), random.Random(1)

    def focused(selector):
        return page.evaluate("selector => document.activeElement.matches(selector)", selector)

    def tab_to(selector):
        for _ in range(40):
            if focused(selector):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def press_enter():
        page.keyboard.press("Enter")
        page.evaluate(WAIT_FOR_ANSWER)

    page.goto(server.url)
    tab_to("[name=name]")
    page.keyboard.type("Orange")
    tab_to("[value=remote]")
    page.keyboard.press("Enter")
    player, reply = Player(page), rival_joins(server, page.input_value("#invite"))
    player.catch_up(reply())
    page.wait_for_load_state()
    while player.turn == "yours":
        while not focused("#confirm"):
            tab_to(".pick:not(.held, .held > *)")
            if chance.random() < 0.5:
                page.keyboard.press("ArrowRight")
            press_enter()
        press_enter()
        player.catch_up(reply())
        assert focused("#prompt")
    assert_result_shown(server, page)
