import json
import re

import pytest
from playwright.sync_api import expect

from hemloch.engine import CardSet, setup_of
from hemloch.formats.packed import pack
from hemloch.formats.records import Record
from hemloch.formats.shipped import default_cards
from hemloch.formats.strategy import shipped_examples
from hemloch.views.study.position import stop_positions
from tests.support.browser import PHONE, assert_accessible
from tests.support.cardsets import by_hand_data, random_match
from tests.support.layout import PHONES, assert_on_one_screen

PLAY = random_match(setup_of(default_cards(), agendas=True), seed=2)
STOPS = stop_positions(PLAY)


@pytest.fixture
def address(server):
    return f"{server.url}/replay/{pack(Record(PLAY))}"


def expect_position(page, at):
    expect(page.locator("#count")).to_have_text(f"{at}/{len(PLAY.steps)}")
    expect(page.locator("#slider")).to_have_value(str(at))
    expect(page).to_have_url(re.compile(rf"\?at={at}\b"))


def test_an_uploaded_record_is_stepped_through_and_played_on(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/replay")
    saved = json.dumps(Record(PLAY).to_data()).encode()
    file = {"name": "match.json", "mimeType": "application/json", "buffer": saved}
    page.get_by_label("Upload a record").set_input_files(file)
    page.get_by_role("button", name="Open the replay").click()
    page.wait_for_url("**/replay/*")

    page.get_by_role("link", name="Forward").click()
    expect_position(page, STOPS[1])
    expect(page.get_by_role("link", name="Forward")).to_be_focused()
    for key in [*["ArrowRight"] * 5, "ArrowLeft"]:
        page.keyboard.press(key)
    expect_position(page, STOPS[5])
    page.keyboard.press("End")
    expect(page.get_by_role("table", name="Final Influence")).to_be_visible()
    expect(page.get_by_role("button", name="Play on from here")).to_be_disabled()
    page.locator("#lines button").first.click()
    expect_position(page, STOPS[0])
    page.get_by_role("slider").fill(str(STOPS[30]))
    expect_position(page, STOPS[30])

    said = page.locator("#said").inner_text()
    page.reload()
    expect(page.locator("#said")).to_have_text(said)
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Play on this screen").click()
    page.wait_for_url("**/m/*")
    view = server.http.get(f"/api/v1/matches/{page.url.rpartition('/')[2]}").json()
    assert view["steps"][7 : STOPS[30]] == list(PLAY.steps[7 : STOPS[30]])


def test_it_works_without_javascript(address, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(address)
    page.get_by_role("link", name="Forward").click()
    expect_position(page, STOPS[1])
    page.get_by_role("slider").press("End")
    page.get_by_role("button", name="Go", exact=True).click()
    expect_position(page, STOPS[-1])


def test_on_a_phone_it_fits_is_accessible_and_outlasts_a_lost_connection(address, new_page):
    page = new_page(viewport=PHONE)
    page.goto(f"{address}?at={STOPS[40]}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    expect(page.get_by_role("link", name="Forward")).to_be_in_viewport()
    assert_accessible(page)
    page.context.set_offline(True)
    page.keyboard.press("Home")
    expect(page.locator("#failure")).to_contain_text("cannot be reached")
    expect_position(page, STOPS[40])
    page.context.set_offline(False)
    page.keyboard.press("Home")
    expect_position(page, STOPS[0])


def test_a_line_is_picked_suggested_and_left_on_one_screen_and_back_returns(address, new_page):
    page = new_page(viewport=PHONES["small"], reduced_motion="reduce")
    page.goto(address)
    page.locator(f".pick:not([value='{PLAY.steps[STOPS[0]]}'])").first.click()
    expect(page).to_have_url(re.compile(rf"from={STOPS[0]}&line=spoil"))
    expect(page.locator(".pick:focus")).to_have_count(1)
    picked = page.url
    page.get_by_role("button", name="Computer").click()
    expect(page.locator("#best a")).to_have_count(3)
    sheet, city = (page.locator(it).bounding_box() for it in ("#advice-drawer", "#city"))
    assert sheet["y"] > city["y"] + city["height"] * 0.75
    page.locator("#best a").first.click()
    expect(page.locator("#judgement")).to_be_attached()
    assert_on_one_screen(page)
    page.get_by_role("link", name="Leave line").click()
    expect_position(page, STOPS[0])
    page.go_back()
    expect(page.get_by_role("link", name="Leave line")).to_be_visible()
    page.go_back()
    expect(page).to_have_url(picked)
    expect(page.locator("#count")).to_have_text(f"{STOPS[0] + 1}/{STOPS[0] + 1}")


def test_a_mistake_leaves_the_three_best_moves_and_the_step_buttons_in_view(server, new_page):
    example = shipped_examples()[0]
    record = Record(example.play().after(example.tempting))
    page, last = new_page(viewport=PHONES["small"], reduced_motion="reduce"), len(record.play.steps)
    page.goto(f"{server.url}/replay/{pack(record)}?at={last}&ask=1")
    page.locator("#advice-open").click()
    for size in ({"width": 1366, "height": 768}, PHONES["small"]):
        page.set_viewport_size(size)
        for shown in ("#judgement.bad", "#best"):
            expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)
    page.locator("#back").click()
    expect(page.locator("#count")).to_have_text(f"{last - 1}/{last}")
    expect(page.locator("#advice-drawer")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#advice-drawer")).to_be_hidden()


def test_a_card_by_hand_keeps_its_text_on_a_phone(server, new_page):
    play = random_match(setup_of(CardSet.from_data(by_hand_data())), 3).until(100)
    at = next(it for it in range(100) if "done" in play.until(it).state.decision.options)
    page = new_page(viewport=PHONES["small"])
    page.goto(f"{server.url}/replay/{pack(Record(play))}?at={at}")
    expect(page.locator(".dock .detail")).to_be_visible()
    assert_on_one_screen(page)


def test_the_board_does_not_wait_for_the_computer_which_gets_one_question_at_a_time(
    address, new_page
):
    page, held = new_page(), []
    page.route(re.compile("ask=1"), lambda route: held.append(route))
    with page.expect_request(re.compile("ask=1")):
        page.goto(address)
    for stop in STOPS[1:5]:
        page.keyboard.press("ArrowRight")
        expect_position(page, stop)
    assert len(held) == 1
    with page.expect_request(re.compile(rf"at={STOPS[4]}&ask=1")):
        held[0].continue_()
