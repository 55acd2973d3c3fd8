"""Double taps, lost answers and reloads: each move counts once, and none is lost."""

import pytest
from playwright.sync_api import expect

from hemloch.engine import rival_of
from tests.support.browser import PHONE, STILL_CLOCK, tap_point
from tests.support.table import Player, StoredMatch, first_decision
from tests.support.visitors import expect_view, press, sit_down


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.fixture
def phone(new_page):
    return new_page(human_pace=True, viewport=PHONE, has_touch=True)


def test_a_double_tap_on_take_back_erases_one_move(server, phone):
    table = StoredMatch(server, first_decision("spoil")[0], "hotseat")
    player = Player(table.open(phone, "orange"))
    player.move()
    player.move()
    press(phone, "Menu")
    seq, spot = player.seq, tap_point(phone.get_by_role("button", name="Take back"))
    phone.evaluate(STILL_CLOCK)
    phone.touchscreen.tap(*spot)
    player.catch_up(seq + 1)
    phone.evaluate("ms += 200")
    phone.touchscreen.tap(*spot)
    phone.wait_for_timeout(300)
    assert table.request("GET", "/log", "orange").text.count("took back a move") == 1


def test_a_double_tap_on_the_guided_confirm_presses_nothing_else(server, phone):
    night = "spoil gemmed-bauble,play alchemist spires,spoil wax-seal,play courtesan spires"
    taken = f"{night},deploy alchemist spires,take trinket"
    phone.goto(f"{server.url}/learn?taken={taken}&steps=use scepter,mark spires b2")
    spot = tap_point(phone.locator("#confirm"))
    phone.evaluate(STILL_CLOCK)
    phone.touchscreen.tap(*spot)
    tap_point(phone.locator("#skip"))
    phone.evaluate("ms += 200")
    phone.touchscreen.tap(*spot)
    phone.wait_for_timeout(300)
    expect(phone.locator("#prompt")).to_contain_text("One Night down")


def test_a_confirm_whose_answer_hangs_holds_up_nothing(server, new_page):
    table = StoredMatch(server, first_decision("spoil")[0], "hotseat")
    page = table.open(new_page(), "orange")
    player = Player(page)
    player.draft()
    page.route("**/move", lambda route: route.fetch(), times=1)
    page.click("#confirm")
    player.catch_up(table.seq + 1)
    expect(page.locator("body.sending")).to_have_count(0, timeout=10_000)
    expect(page.locator(".dock .notice")).to_have_count(0)
    player.move()
    player.catch_up(table.seq + 2)


def test_a_confirm_whose_answer_is_lost_leaves_no_complaint(server, new_page):
    began, _ = first_decision("special")
    table = StoredMatch(server, began)
    page = table.open(new_page(), began.to_act, ["pass"])
    page.route("**/move", lose_the_answer, times=1)
    page.click("#confirm")
    Player(page).catch_up(table.seq + 1)
    expect(page.locator(".dock .notice")).to_have_count(0)


def test_the_complaint_ends_with_the_outage(server, new_page):
    began, _ = first_decision("special")
    page = StoredMatch(server, began).open(new_page(), began.to_act, ["pass"])
    page.context.set_offline(True)
    page.click("#confirm")
    expect(page.locator(".dock .notice")).to_contain_text("did not answer")
    expect(page.locator("#connection")).to_contain_text("not connected")
    page.context.set_offline(False)
    expect(page.locator(".dock .notice")).to_have_count(0)
    expect(page.locator("#confirm")).to_be_enabled()


def test_a_line_whose_answer_is_lost_is_not_offered_again(server, new_page):
    page = new_page()
    sit_down(page, server)
    page.route("**/chat", lose_the_answer, times=1)
    page.get_by_label("Message").fill("Good  luck ")
    press(page, "Send")
    expect(page.locator("#chat-lines")).to_have_text("Blue Good luck")
    expect(page.get_by_label("Message")).to_have_value("")
    expect(page.locator("#sidebar-message")).to_be_empty()
    page.get_by_label("Message").fill("Good luck")
    press(page, "Send")
    expect(page.locator("#chat-lines li")).to_have_count(2)


def test_a_half_made_move_and_line_outlive_a_reload_and_the_rules(server, new_page):
    began, _ = first_decision("spoil")
    table = StoredMatch(server, began)
    page = table.open(new_page(), began.to_act)
    player = Player(page)
    player.pick()
    player.pick()
    prompt, steps = page.inner_text("#prompt"), page.input_value("#fields [name=steps]")
    page.get_by_label("Message").fill("Thinking")
    for leave in (page.reload, lambda: (page.goto(f"{server.url}/rules"), page.go_back())):
        leave()
        expect(page.locator("#fields [name=steps]")).to_have_value(steps)
        expect(page.locator("#prompt")).to_have_text(prompt, use_inner_text=True)
        expect(page.get_by_label("Message")).to_have_value("Thinking")
    player.move()
    page.reload()
    expect(page.locator("#prompt")).to_contain_text(rival_of(began.to_act).title())
    expect(page.locator(".dock .notice")).to_have_count(0)


def test_moves_arrive_while_a_proxy_holds_the_stream_back(server, new_page):
    page = new_page()
    page.route("**/stream?*", lambda route: None)
    # With no long timers the page never gives up on the stream, so only a poll brings it.
    page.add_init_script("""{
      const later = setTimeout;
      window.setTimeout = (work, ms, ...rest) => !(ms > 9000) && later(work, ms, ...rest);
    }""")
    match = sit_down(page, server)
    expect_view(page, match.move())
    expect(page.locator("#connection")).to_be_empty()
