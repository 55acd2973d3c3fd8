import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.table import Player, StoredMatch, first_decision
from tests.support.visitors import expect_view, press, sit_down

# Headless Chromium never hides a tab, and a plain-HTTP address has no Web Locks.
HIDEABLE = """
  delete Navigator.prototype.locks;
  window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
"""
LISTENING = """
  window.calls = [];
  window.Notification = class {
    static permission = "granted";
    static requestPermission = async () => Notification.permission;
    constructor(title, { body }) { calls.push(body); }
    close() {}
  };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { calls.push("tone"); start.call(this, at); };
"""


def test_eight_tabs_all_keep_working_whether_visible_or_hidden(server, new_page):
    first = new_page(viewport=PHONE)
    first.context.add_init_script(HIDEABLE)
    tabs = [first, *(first.context.new_page() for _ in range(7))]
    matches = [sit_down(tab, server) for tab in tabs]
    for tab, way in zip(tabs, ["poll"] * 5 + ["stream"] * 3, strict=True):
        expect(tab.locator("html")).to_have_attribute("data-live", way)
    views = [match.move() for match in matches]
    for tab, view in zip(tabs, views, strict=True):
        expect_view(tab, view)
        expect(tab).to_have_title(re.compile("^Your turn"))

    first.keyboard.press("Tab")  # a real key, which makes this the tab used last
    Player(first).move()
    assert matches[0].view()["to_act"] == "orange"
    expect(first.locator("html")).to_have_attribute("data-live", "stream")

    for tab in tabs:
        tab.evaluate("hide(true)")
    views = [match.post("/resign", "orange").json() for match in matches]
    for tab, view in zip(tabs, views, strict=True):
        expect_view(tab, view)
        expect(tab).to_have_title(re.compile("^● "))


def test_a_browser_without_storage_still_follows(server, new_page):
    page = new_page(viewport=PHONE)
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0; } })")
    expect_view(page, sit_down(page, server).move())


def test_the_page_catches_up_after_a_server_restart(own_server, new_page):
    server, page = own_server(), new_page(viewport=PHONE)
    match = sit_down(page, server)
    server.kill()
    expect(page.locator("#connection")).to_contain_text("not connected")
    server.start()
    expect_view(page, match.move())
    expect(page.locator("#connection")).to_be_empty()


def test_a_page_that_asks_for_another_releases_stream_reloads(server, new_page):
    page = new_page(viewport=PHONE)
    match = sit_down(page, server)
    page.route("**/poll?*", lambda route: route.continue_(url=f"{route.request.url}0"))
    with page.expect_event("load"):
        page.evaluate("$('follow').dataset.stream += '0', emit('stream:restart')")
    page.unroute("**/poll?*")
    expect_view(page, match.move())


def test_a_lost_network_is_shown_and_loses_no_chat(server, new_page):
    page = new_page(viewport=PHONE)
    match = sit_down(page, server)
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("not connected")
    press(page, "Chat")
    page.get_by_label("Message").fill("Still there?")
    press(page, "Send")
    expect(page.locator("#sidebar-message")).to_contain_text("did not answer")
    expect(page.get_by_label("Message")).to_have_value("Still there?")
    assert_accessible(page)
    view = match.move()
    page.context.set_offline(False)
    expect_view(page, view)
    expect(page.locator("#connection")).to_be_empty()
    press(page, "Send")
    expect(page.locator("#chat-lines")).to_have_text("Blue Still there?")


# A stream that answers once and then says nothing, like a socket that died unnoticed.
GOES_DEAF = """
  const realFetch = fetch;
  window.fetch = async (address, options) => {
    if (!`${address}`.includes("/stream") || window.deaf) return realFetch(address, options);
    window.deaf = true;
    return new Response(new ReadableStream({ start(stream) {
      stream.enqueue(new TextEncoder().encode(": ping\\n\\n"));
      options.signal.onabort = () => stream.error(new Error("aborted"));
    } }));
  };
"""


@pytest.mark.parametrize("asleep", [True, False])
def test_a_connection_that_died_without_a_word_is_replaced(server, new_page, asleep):
    page = new_page(human_pace=True, viewport=PHONE)
    page.add_init_script(GOES_DEAF)
    page.clock.install(time=0)
    match = sit_down(page, server)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    view = match.move()
    if asleep:
        page.clock.set_system_time(3600)
    page.clock.run_for(2_000 if asleep else 40_000)
    page.clock.resume()
    expect_view(page, view)


def test_presence_follows_the_rival(server, new_page):
    seated = StoredMatch(server, first_decision("spoil")[0])
    orange = seated.open(new_page(), "orange")
    expect(orange.locator("#presence")).to_have_text("Blue is away")
    blue = seated.open(new_page(), "blue")
    expect(orange.locator("#presence")).to_have_text("Blue is connected")
    blue.close()
    expect(orange.locator("#presence")).to_have_text("Blue is away")


@pytest.mark.parametrize("wanted", [True, False])
def test_your_turn_calls_you_back_to_a_hidden_tab(server, new_page, wanted):
    page = new_page(viewport=PHONE)
    page.add_init_script(HIDEABLE + LISTENING)
    match = sit_down(page, server)
    if wanted:
        press(page, "Menu")
        press(page, "More")
        page.get_by_label("Play sounds").check()
        page.get_by_label("Send a notification").check()
        page.wait_for_function("() => calls.length === 3")
        page.reload()
    expect(page).not_to_have_title(re.compile("Your turn"))
    page.evaluate("hide(true)")
    match.move()
    expect(page).to_have_title(re.compile("^Your turn · Orange"))
    expect(page.locator("#favicon")).to_have_attribute("href", re.compile("favicon-turn"))
    assert page.evaluate("calls") == (["It is your turn.", "tone", "tone"] if wanted else [])
    page.evaluate("hide(false)")
    Player(page).move()
    expect(page).to_have_title(re.compile("^Orange"))
    expect(page.locator("#favicon")).not_to_have_attribute("href", re.compile("favicon-turn"))


def test_a_blocked_notification_is_explained(server, new_page):
    page = new_page(viewport=PHONE)
    page.add_init_script(LISTENING + "Notification.permission = 'denied';")
    sit_down(page, server)
    press(page, "Menu")
    press(page, "More")
    page.get_by_label("Send a notification").click()
    expect(page.locator("#alert-hint")).to_contain_text("blocks notifications")
    expect(page.get_by_label("Send a notification")).not_to_be_checked()
