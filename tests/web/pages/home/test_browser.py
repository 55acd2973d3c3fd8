from playwright.sync_api import expect

from tests.support.api import ApiMatch
from tests.support.browser import PHONE
from tests.support.visitors import assert_accessible_at_both_sizes, create, press, sit_down, visitor


def test_on_a_phone_the_first_screen_has_every_way_to_play(server, new_page):
    page = new_page(viewport=PHONE)
    page.goto(server.url)
    for name in ("Play a friend", "Play the computer", "Play on this screen"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    press(page, "Play the computer")
    expect(page.locator("#table")).to_contain_text("Computer (level 0)")


def test_back_to_the_form_makes_a_new_match(server, new_page):
    page, made = new_page(), set()
    page.goto(server.url)
    for _ in range(2):
        press(page, "Play on this screen")
        page.wait_for_selector("#table")
        made.add(page.url)
        page.go_back()
    assert len(made) == 2


def test_a_new_public_table_appears_without_disturbing_the_form(server, new_page):
    page = new_page(human_pace=True)
    page.clock.install()
    page.goto(server.url)
    page.get_by_label("Your name").fill("Half")
    path = create(visitor(server), public="1")
    page.clock.fast_forward(10_000)
    expect(page.locator(f'#public a[href="{path}/join"]')).to_be_visible()
    expect(page.get_by_label("Your name")).to_be_focused()
    expect(page.get_by_label("Your name")).to_have_value("Half")


def test_home_and_a_refused_form_are_fit_for_all(server, new_page):
    page = new_page()
    sit_down(page, server, first="blue", name="W" * 40)
    ApiMatch(server, join=False, public=True, name="W" * 40)
    page.goto(server.url)
    page.click("summary")
    assert_accessible_at_both_sizes(page)
    page.get_by_label("Your name").fill(" ")
    page.get_by_label("My own cards").check()
    press(page, "Play a friend")
    expect(page.get_by_label("Your name")).to_have_accessible_description("The name is empty.")
    assert_accessible_at_both_sizes(page)
