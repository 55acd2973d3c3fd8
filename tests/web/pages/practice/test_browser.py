from urllib.parse import urlencode

from playwright.sync_api import expect

from hemloch.web.http.dependencies import PLAYER_COOKIE
from tests.support.browser import PHONE, assert_accessible
from tests.support.layout import assert_on_one_screen
from tests.support.practice import PlayedMatch
from tests.support.table import Player


def as_orange(page, match):
    cookie = {"name": PLAYER_COOKIE, "value": match.orange.cookies[PLAYER_COOKIE]}
    page.context.add_cookies([cookie | {"url": match.server.url}])
    return page


def test_on_a_phone_a_wrong_move_gets_its_reply_and_the_answer_leads_to_the_end(server, new_page):
    match = PlayedMatch(server, moves=2)
    page, (mistake,) = as_orange(new_page(viewport=PHONE), match), match.mistakes("orange")
    played = urlencode({"steps": ",".join(mistake.judgement.tried.steps)})
    page.goto(f"{server.url}{match.address(mistake)}?{played}")
    Player(page).press(page.locator("#confirm"))
    expect(page.locator("#notice")).to_contain_text("Influence. Blue ")
    assert_on_one_screen(page)
    assert_accessible(page)
    page.click("#reveal")
    expect(page.locator("#prompt")).to_contain_text("The answer")
    page.click("#onward")
    expect(page.locator("#mistakes")).to_contain_text("To try again")


def test_it_needs_no_javascript(server, new_page):
    match = PlayedMatch(server, moves=2)
    page = as_orange(new_page(java_script_enabled=False), match)
    page.goto(f"{server.url}{match.path}/mistakes")
    Player(page).move()
    page.click("#retry")
    page.click("#pass")
    expect(page.locator("#mistakes .badge")).to_have_count(1)
