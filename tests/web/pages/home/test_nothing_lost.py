"""What was typed or begun is still there afterwards."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ADMIN_TOKEN
from tests.support.visitors import create, press, visitor, words_of


@pytest.mark.parametrize(("rival", "expected"), [("Navy", "#table"), ("", "#invite")])
def test_enter_starts_the_match_that_the_form_describes(server, new_page, rival, expected):
    page = new_page(java_script_enabled=False)
    page.goto(server.url)
    page.get_by_label("Your name").fill("Ochre")
    page.get_by_text("Options").first.click()
    page.get_by_label("Second player").fill(rival)
    page.get_by_label("Second player").press("Enter")
    expect(page.locator(expected)).to_be_visible()


def test_back_finds_pasted_cards_and_the_answer_to_them(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/cards/check")
    page.get_by_label("Or paste one").fill("name = mine")
    press(page, "Check the cards")
    page.get_by_role("link", name="Rules").first.click()
    page.go_back()
    expect(page.locator("#card-mistakes")).to_contain_text("line 1")
    page.go_back()
    expect(page.locator("#card-mistakes")).to_have_count(0)
    expect(page.get_by_label("Or paste one")).to_have_value("name = mine")


def test_an_admins_reason_outlives_the_sign_in(server, new_page):
    host = visitor(server)
    path = create(host).replace("/m/", "/admin/matches/")
    page = new_page()
    page.goto(f"{server.url}{path}/close")
    for step in ("first", "again"):
        page.locator("[name=token]").fill(ADMIN_TOKEN)
        page.locator("[name=token]").press("Enter")
        if step == "first":
            page.locator("[name=reason]").fill("Left & never came back")
            page.context.clear_cookies()
            page.locator(".button.danger").click()
    expect(page.locator("[name=reason]")).to_have_value("Left & never came back")


def test_a_slow_match_stays_on_the_home_page_as_it_ends(server):
    host = visitor(server)
    slow = create(host, "hotseat")
    for _ in range(11):
        host.post(f"{create(host, 'hotseat')}/resign")
    host.post(f"{slow}/resign")
    assert slow in host.get("/").text


@pytest.mark.parametrize(
    ("mode", "asked", "title"),
    [
        ("hotseat", "", "Ochre against Navy"),
        ("bot", "bot", "Ochre against Computer"),
        ("bot", "hotseat", "Ochre against Blue"),
    ],
)
def test_playing_on_keeps_the_names_and_the_computer(server, mode, asked, title):
    host = visitor(server)
    path = create(host, mode, "Ochre", rival="Navy", level="easy", first="orange")
    host.post(f"{path}/resign")
    steps = host.get(f"{path}/record").json()["steps"]
    again = host.post(f"{path}/replay/play", data={"at": len(steps), "mode": asked})
    path = again.headers["location"]
    assert title in words_of(host.get(path))
    host.post(f"{path}/resign")
    assert host.get(f"{path}/record").json()["steps"] == steps
    assert '"at" must be a whole number' in words_of(host.get(f"{path}/replay?at=abc"))
