import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.layout import assert_on_one_screen
from tests.support.puzzles import solution, tempting
from tests.support.table import Player


def test_on_a_phone_a_wrong_try_is_refuted_and_the_hint_leads_to_the_win(server, new_page):
    page = new_page(viewport=PHONE)
    page.goto(f"{server.url}/puzzles/1?{urlencode({'steps': ','.join(tempting(1))})}")
    Player(page).press(page.locator("#confirm"))
    expect(page.locator(".dock .notice")).to_contain_text(re.compile(r"loses .*\. The Raven "))
    page.reload()
    assert_on_one_screen(page)
    assert_accessible(page)
    page.click("#reveal")
    for number in range(len(solution(1))):
        if number:
            page.wait_for_url(re.compile("taken=."))
            page.goto(f"{page.url}&hint=1")
        Player(page).press(page.locator("#confirm:enabled"))
    expect(page.locator(".dock .notice")).to_contain_text("Solved!")
    assert_on_one_screen(page)


def test_a_puzzle_needs_no_javascript(server, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/puzzles/1")
    Player(page).move()
    expect(page.locator(".dock .notice")).to_contain_text(re.compile("That |Right!|Solved!"))
