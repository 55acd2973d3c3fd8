"""Longer words fit a phone, and axe finds nothing, in each language."""

import pytest
from playwright.sync_api import expect

from hemloch.formats.shipped import NEWEST_SET
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import use_language
from hemloch.wording.viewer import Viewer
from tests.support.browser import PHONE, assert_accessible
from tests.support.catalogues import TRANSLATED, translate
from tests.support.layout import (
    FIND_LAYOUT_FAULTS,
    MEASURE_TABLES,
    NARROW,
    PHONES,
    assert_on_one_screen,
)
from tests.support.table import NAMES, Player, StoredMatch, every_table, first_decision, house_match

BACKS = ("courtyards", "spires")
PAGES = ("/", "/rules", "/club", "/sets", "/sign-up", "/me", "/me/account", "/about", "/strategy")
# What is cut off, or spills out of its button or card.
CLIPPED = """() => [...document.querySelectorAll(".button, .option, .card-text, .chip, .opener")]
  .filter((it) => it.offsetWidth && it.scrollWidth > it.clientWidth + 1 && it.clientWidth)
  .map((it) => it.textContent)"""


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_table_is_one_screen_throughout_a_match(server, new_page, code):
    page = StoredMatch(server, first_decision("special")[0]).open(new_page(locale=code), None)
    page.evaluate("document.fonts.ready.then(() => 0)")
    with use_language(language_for(code)):
        match = house_match(1, BACKS, NEWEST_SET)
        tables = list(every_table(match, lambda it: Viewer.of(NAMES, it, [it], True), "drawn"))
    for start, size in enumerate(PHONES.values()):
        page.set_viewport_size(size)
        found = page.evaluate(MEASURE_TABLES, [tables[start::4], False])
        assert [it["faults"] for it in found if it["faults"]] == [], size
    assert_accessible(page)


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_guided_night_and_the_other_pages_fit(server, new_page, code):
    page = new_page(viewport=PHONES["small"], locale=code)
    page.goto(f"{server.url}/learn")
    while not page.locator("[form=real]").count():
        assert page.evaluate(FIND_LAYOUT_FAULTS, False) == []
        Player(page).press(page.locator("[data-advised], #confirm:enabled, #skip").first)
    assert_on_one_screen(page)
    page.set_viewport_size(NARROW)
    for path in PAGES:
        page.goto(server.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"], path
        assert page.evaluate(CLIPPED) == [], path
        if path in PAGES[:3]:
            assert_accessible(page)


def test_a_player_changes_language_in_the_tables_menu_and_reads_dates_in_their_zone(
    server, new_page
):
    table = StoredMatch(server, first_decision("special")[0])
    page = table.open(new_page(viewport=PHONE, timezone_id="Asia/Tokyo"), table.to_act)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Español").click()
    expect(page.locator("#prompt")).to_contain_text(translate("es", "Take a Special Action."))
    page.goto(f"{server.url}/sets")
    page.locator(".begin button").click()
    page.wait_for_url("**/sets/*")
    page.goto(f"{server.url}/sets")
    expect(page.locator(".my-sets small")).not_to_contain_text("UTC")
