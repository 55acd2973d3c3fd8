"""Sheets and drawers: a double tap opens or closes one once, and More has the languages."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, STILL_CLOCK, assert_accessible, tap_point
from tests.support.layout import PHONES
from tests.support.table import StoredMatch, first_decision, house_match
from tests.support.visitors import press

OPEN = "[...document.querySelectorAll(':popover-open')].map((it) => it.id)"


def double_tap(page, button, tap):
    spot = tap_point(button)
    page.evaluate("ms += 1000")
    tap(*spot)
    page.evaluate("ms += 200")
    tap(*spot)
    return page.evaluate(OPEN)


@pytest.fixture
def table(server):
    return StoredMatch(server, first_decision("special")[0])


def test_a_double_tap_opens_or_closes_once(table, new_page):
    page = new_page(human_pace=True, viewport=PHONES["upright"], has_touch=True)
    table.open(page, table.to_act, ["pass"]).evaluate(STILL_CLOCK)
    tap = page.touchscreen.tap
    for drawer in ("supply", "log-drawer", "chat"):
        assert double_tap(page, page.locator(f"#{drawer}-open"), tap) == [drawer]
        assert double_tap(page, page.locator(f"#{drawer} > .closer"), tap) == []
    assert double_tap(page, page.locator("#menu-open"), tap) == ["menu"]
    assert double_tap(page, page.locator("#resign-open"), tap) == ["menu", "resign-ask"]
    keep_playing = page.get_by_role("button", name="Keep playing")
    expect(keep_playing).to_be_focused()
    assert double_tap(page, keep_playing, tap) == ["menu"]
    assert double_tap(page, page.locator("#more-open"), tap) == ["menu", "more"]


def test_a_double_click_neither_closes_nor_answers_the_question(table, new_page):
    page = table.open(new_page(human_pace=True), table.to_act)
    page.evaluate(STILL_CLOCK)
    resign, yes = page.locator("#resign-open"), page.get_by_role("button", name="Yes, resign")
    assert double_tap(page, resign, page.mouse.click) == ["resign-ask"]

    x, y = tap_point(yes)
    page.keyboard.press("Escape")
    under_the_answer = {"position": "fixed", "left": f"{x - 20}px", "top": f"{y - 10}px"}
    under_the_answer["zIndex"] = "9"
    resign.evaluate("(it, style) => Object.assign(it.style, style)", under_the_answer)
    assert double_tap(page, resign, page.mouse.click) == ["resign-ask"]
    page.evaluate("ms += 600")
    page.mouse.click(*tap_point(yes))
    expect(page.locator("#table")).to_have_attribute("data-status", "finished")


def test_a_laptops_table_has_no_footer_and_changes_language_under_more(server, table, new_page):
    over = StoredMatch(server, house_match()).path
    page = table.open(new_page(viewport=DESKTOP, java_script_enabled=False), table.to_act)
    for path in (table.path, over, f"{over}/replay", "/learn", "/puzzles/1"):
        page.goto(server.url + path)
        expect(page.locator(".site-footer, [href^='/companions']")).to_have_count(0)
        page.click("#more-open")
        other = page.locator("#more [name=language]:not([aria-current])").first
        code = other.get_attribute("value")
        other.click()
        expect(page.locator("html")).to_have_attribute("lang", code)
        expect(page).to_have_url(server.url + path)


def test_a_spectators_more_is_accessible(table, new_page):
    page = table.open(new_page(), None)
    press(page, "More")
    expect(page.get_by_role("link", name="About")).to_be_visible()
    assert_accessible(page)
