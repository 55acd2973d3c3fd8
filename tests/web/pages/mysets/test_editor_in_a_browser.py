import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.visitors import assert_fit_for_all, press


@pytest.fixture
def page(server, new_page):
    """At the overview of a new set."""
    page = new_page(viewport=PHONE)
    page.goto(f"{server.url}/sets")
    press(page, "Start a set")
    expect(page.get_by_role("heading", level=1)).to_have_text("My cards")
    return page


def shows(page, text):
    expect(page.locator(".preview")).to_contain_text(text)
    expect(page.locator("#saving")).to_have_text("Saved")


def open_card(page, slug):
    page.locator(f"#{slug}").click()
    page.wait_for_url(f"**/{slug}")


def test_a_card_is_redrawn_as_it_is_typed_and_is_there_after_back(page):
    open_card(page, "spoil-1")
    name = page.get_by_label("Name", exact=True)
    name.focus()
    page.keyboard.type("Glass ")
    shows(page, "Glass")
    page.keyboard.type("Eye")
    page.get_by_label("Add an effect").focus()
    page.get_by_label("Add an effect").select_option(label="Move a Minion")
    shows(page, "Take a Potion. Then move your Minion away from here.")
    expect(page.get_by_label("What effect 2 does")).to_be_focused()
    press(page, "↑ Do this earlier")
    shows(page, "Move your Minion away from here. Then take a Potion.")
    page.get_by_label("To", exact=True).select_option(label="Here")
    expect(page.get_by_label("To", exact=True)).to_have_accessible_description(
        "A move needs two different Districts."
    )
    assert_fit_for_all(page)
    page.get_by_label("Remove effect 1").dblclick()
    expect(page.get_by_label("What effect 1 does")).to_have_value("take")

    page.get_by_label("Ghoul", exact=True).check()
    press(page, "Next")
    expect(name).to_have_value("Tarnished Mirror")
    page.go_back()
    expect(name).to_have_value("Glass Eye")
    expect(page.locator(".preview")).to_contain_text("Alchemist or Ghoul")
    press(page, "All cards")
    expect(page.locator("#spoil-1")).to_contain_text("Changed")
    assert_fit_for_all(page)


def test_nothing_is_lost_with_the_answer_the_connection_or_the_page(page):
    overview = page.url
    open_card(page, "district-1")
    space, name = page.get_by_label("Row 5, column 1"), page.get_by_label("Name", exact=True)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/district-1", lose_the_answer)
    space.check()
    expect(page.locator("#saving")).to_have_text("Not saved yet")
    page.unroute_all(behavior="wait")
    space.uncheck()
    shows(page, "The Courtyards")
    expect(page.get_by_role("img", name="6 spaces in 3 rows")).to_be_visible()

    page.context.set_offline(True)
    name.fill("The Moat")
    press(page, "Next")
    expect(page.locator("#unsent")).to_contain_text("kept on this device")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(overview)
    expect(page.locator("#district-1")).to_contain_text("The Moat")


def test_the_balance_report_shows_its_progress_and_its_charts(page):
    overview = page.url
    press(page, "Test its balance")
    expect(page.get_by_role("progressbar")).to_have_accessible_name(
        re.compile(r"Played \d+ of 1000")
    )
    expect(page.get_by_role("heading", name="Spoils picked first")).to_be_visible()
    assert_fit_for_all(page)
    page.goto(f"{overview}/delete")
    press(page, "Delete the set")
    expect(page.get_by_role("heading", name="Play with your own cards")).to_be_visible()
