"""Pausing, notes and taking a vacation, as a person does them."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.layout import PHONES, assert_on_one_screen
from tests.support.players import PASSWORD, register, send, signed_in
from tests.support.table import Player
from tests.support.visitors import create, press, sit_down, visitor, words_of


def test_a_pause_from_the_request_to_the_move_that_ends_it(server, new_page):
    page = new_page(viewport=PHONE)
    match = sit_down(page, server, first="blue", clock={"days": 1})
    clock = page.locator("#clock-blue")
    press(page, "Menu")
    press(page, "Pause")
    expect(page.locator("#offer-pause-blue")).to_be_visible()
    match.post("/resume", "orange")
    expect(page.locator("#offer-declined")).to_contain_text("declined the pause")
    match.post("/pause", "orange")
    press(page, "Accept")
    expect(clock).to_have_class(re.compile("stopped"))
    assert_on_one_screen(page)
    assert_accessible(page)
    page.click("#chat-open")  # the banner leaves it free
    page.keyboard.press("Escape")
    page.click("#resume button")
    expect(clock).to_have_class(re.compile("running"))
    match.post("/pause", "orange")
    press(page, "Accept")
    expect(page.locator("#paused")).to_be_visible()
    Player(page).move()
    expect(page.locator("#paused")).not_to_be_attached()
    expect(page.locator("#sidebar-message")).to_be_empty()


def test_notes_save_themselves_and_never_overwrite_unasked(server, new_page):
    page = new_page()
    sit_down(page, server)
    text, status = page.locator("#notes-text"), page.locator("#notes-status")
    press(page, "More")
    page.get_by_role("link", name="Notes").click()
    text.fill("First <b>")
    expect(status).to_have_text("Saved")

    other = page.context.new_page()
    other.goto(f"{page.url}/notes")
    expect(other.locator("#notes-text")).to_have_value("First <b>")
    other.fill("#notes-text", "From elsewhere")
    press(other, "Save")
    expect(other.locator("#notes-status")).to_have_text("Saved")

    text.fill("Second")
    expect(page.locator("#notes-newer")).to_have_text("From elsewhere")
    expect(text).to_have_value("Second")
    assert_accessible(page)
    press(page, "Replace them with mine")
    expect(status).to_have_text("Saved")
    other.fill("#notes-text", "Stale")
    press(other, "Save")
    expect(other.locator("#notes-newer")).to_have_text("Second")
    other.get_by_role("link", name="Keep those").click()
    expect(other.locator("#notes-text")).to_have_value("Second")


def test_the_vacation_form_and_the_download(server):
    client = signed_in(server, register(server).json()["name"], PASSWORD)
    assert send(client, "/me/vacation", days="soon").status_code == 422
    assert "25 unused days" in send(client, "/me/vacation", days="5").text
    assert 'id="vacation"' in client.get("/me").text
    assert len(client.get("/me/data").json()["player"]["vacations"]) == 1
    assert "29 unused days" in send(client, "/me/vacation", days="0").text
    assert 'id="vacation"' not in client.get("/me").text


def test_a_challenger_and_both_rows_say_who_is_away(server):
    name = register(server).json()["name"]
    away, rival = signed_in(server, name, PASSWORD), visitor(server)
    assert "A name also brings vacations" in rival.get("/me/account").text
    assert "Take a vacation" in away.get("/me/account").text
    send(away, "/me/vacation", days="5")
    told, table = f"{name} is on vacation until", create(rival, challenge=name, first="orange")
    assert told in words_of(rival.get("/new", params={"challenge": name}))
    assert 'id="vacation"' not in rival.get("/new", params={"challenge": "\0" * 300}).text
    assert told in words_of(rival.get(table))
    send(away, f"{table}/join")
    assert told in words_of(rival.get("/me"))
    assert words_of(away.get("/me")).count("You are on vacation until") == 2


COVERED = """() => {
  const a = $("paused").getBoundingClientRect();
  return [...document.querySelectorAll("#city, .spoils, .words p, .dock .button, .site-header")].filter((it) => {
    const b = it.getBoundingClientRect();
    return b.height && Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  }).map((it) => it.id || it.className);
}"""  # noqa: E501


def test_a_live_pause_is_told_on_every_page_and_covers_nothing(server, new_page):
    page = new_page(viewport=PHONE)
    match = sit_down(page, server, clock={"seconds": 300})
    table = page.url
    match.post("/pause", "orange")
    row = page.request.get(f"{server.url}/me").text()
    assert "asks for a pause" in row
    assert "Rival: under 5 min" in row
    page.goto(f"{table}/history")
    page.click("#asked")
    press(page, "Accept")
    expect(page.locator("#paused")).to_be_visible()
    for size in (*PHONES.values(), PHONE):
        page.set_viewport_size(size)
        assert page.evaluate(COVERED) == [], size

    page.request.post(f"{table}/notes", form={"text": "  Plan", "version": "0"})
    press(page, "Menu")
    page.click("#notes-open")
    expect(page.locator("#notes-text")).to_be_focused()
    page.keyboard.type(" B")
    match.post("/resume", "orange")
    expect(page.locator("#notes")).to_be_hidden()
    expect(page.locator("#notes-text")).to_have_value("  Plan B")

    match.post("/pause", "orange")
    press(page, "Accept")
    expect(page.locator("#paused")).to_be_visible()
    page.goto(f"{table}/history")
    match.post("/resume", "orange")
    expect(page.locator("#resuming")).to_contain_text("The clock starts again")
