import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.layout import assert_on_one_screen
from tests.support.table import Player
from tests.support.visitors import assert_accessible_at_both_sizes, press

NEXT = "[data-advised], #confirm:enabled, #skip"


def test_a_newcomer_on_a_phone_follows_the_guided_night_into_a_real_match(server, new_page):
    page = new_page(viewport=PHONE)
    page.goto(f"{server.url}/learn")
    assert_accessible_at_both_sizes(page)
    while not page.locator("[form=real]").count():
        if page.locator("#skip").count():
            page.reload()
            assert_accessible(page)
        assert_on_one_screen(page)
        Player(page).press(page.locator(NEXT).first)
    assert_on_one_screen(page)
    expect(page.locator("#chapters .sr")).to_have_count(4)
    assert_accessible(page)
    press(page, "Play the computer")
    expect(page.locator("#table")).to_contain_text("Computer (level 0)")


def test_the_guided_night_needs_no_javascript(server, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/learn")
    for _ in range(4):
        with page.expect_navigation():
            page.locator(NEXT).first.click()
    expect(page.locator(".dock .notice")).to_contain_text("The Raven has answered")


@pytest.mark.parametrize("path", ["/rules", "/strategy", "/about", "/nowhere"])
def test_the_pages_to_read_are_fit_for_all(server, new_page, path):
    page = new_page()
    page.goto(server.url + path)
    assert_accessible_at_both_sizes(page)
