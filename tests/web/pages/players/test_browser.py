import re

import pytest
from playwright.sync_api import expect

from hemloch.model.credentials import digest, tag
from tests.support.api import ApiMatch, bearer
from tests.support.browser import PHONE
from tests.support.players import PASSWORD, new_name, register, send
from tests.support.table import Player
from tests.support.visitors import (
    assert_accessible_at_both_sizes,
    create,
    press,
    sit_down,
    value_of,
    visitor,
)


def take_a_name(page, server):
    page.goto(f"{server.url}/sign-up")
    page.get_by_label("Name").fill(name := new_name())
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Take this name")
    expect(page.get_by_label("Your recovery code")).not_to_be_empty()
    return name


@pytest.mark.parametrize("scripts", [True, False])
def test_a_challenge_is_answered_and_the_next_match_is_one_tap_away(server, new_page, scripts):
    page = new_page(viewport=PHONE, java_script_enabled=scripts)
    waiting = sit_down(page, server, first="blue")
    name, rival = take_a_name(page, server), register(server).json()
    page.get_by_role("link", name="I have kept it").click()
    expect(page.locator("#yours li")).to_have_count(1)
    wish = {"mode": "remote", "challenge": name, "first": "blue", "clock": {"days": 3}}
    made = server.http.post("/api/v1/matches", json=wish, headers=bearer(rival["token"])).json()
    if not scripts:
        page.reload()
    page.get_by_role("link", name="A challenge").click()
    expect(page.locator("h1")).to_have_text(f"{rival['name']} challenges you")
    press(page, "Accept")
    expect(page.locator("#clock-blue")).to_have_text(re.compile("^(3d 0h|2d 23h)$"))
    expect(page.locator("#next-match")).to_be_hidden()
    Player(page).move()
    assert ApiMatch.stored(server, made["id"], {}, None).view()["to_act"] == "orange"
    page.get_by_role("link", name="Next match").click()
    expect(page).to_have_url(f"{server.url}/m/{waiting.id}")


def test_a_players_pages_are_fit_for_all(server, new_page):
    page = new_page()
    sit_down(page, server).post("/resign", "orange")
    for path in ("/sign-in", "/recover"):
        page.goto(server.url + path)
        assert_accessible_at_both_sizes(page)
    take_a_name(page, server)
    assert_accessible_at_both_sizes(page)
    for path in ("/me/code", "/me", "/me/account", "/me/delete"):
        page.goto(server.url + path)
        assert_accessible_at_both_sizes(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_back_does_not_show_the_recovery_code(server, new_page, scripts):
    page = new_page(viewport=PHONE, java_script_enabled=scripts)
    take_a_name(page, server)
    code = page.get_by_label("Your recovery code").input_value()
    page.get_by_role("link", name="I have kept it").click()
    page.go_back()
    expect(page.locator("#shown-once")).to_be_visible()
    assert code not in page.content()


@pytest.mark.parametrize("resigns_first", [True, False])
def test_a_deleted_rival_leaves_a_table_that_is_open(server, new_page, resigns_first):
    page, rival = new_page(), visitor(server)
    path = create(rival, name="Quentin")
    page.goto(value_of(rival.get(path), "invite"))
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_be_visible()
    if resigns_first:
        rival.post(f"{path}/resign")
        expect(page.locator("#again")).to_be_attached()
    send(rival, "/me/delete", whose=tag(digest(rival.cookies["hemloch_player"])))
    expect(page.locator("#again")).not_to_be_attached()
    expect(page.locator("body")).not_to_contain_text("Quentin")
