from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.programs import eventually
from tests.support.table import Player
from tests.support.visitors import assert_accessible_at_both_sizes, press, sit_down


def test_a_browser_that_cannot_notify_is_offered_a_webhook(hooked, services, new_page):
    page, channel = new_page(viewport=PHONE), services.channel()
    page.add_init_script("delete window.Notification")
    match = sit_down(page, hooked, first="blue")
    Player(page).move()
    press(page, "Yes")
    address = page.get_by_label("Topic or webhook address")
    expect(address).to_be_in_viewport()
    address.fill("my topic")
    press(page, "Save and send a test")
    expect(page.get_by_role("alert")).to_contain_text("with no spaces")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    address.fill(f" {channel.secret} ")
    press(page, "Save and send a test")
    expect(page.locator('[data-state="delivered"]')).to_be_in_viewport()
    assert_accessible_at_both_sizes(page)
    match.move()
    eventually(lambda: channel.titles == ["A test from Hemloch", "Your turn"])
    page.goto(channel.posts[-1]["click"])
    expect(page.locator("#table")).to_have_attribute("data-turn", "yours")
