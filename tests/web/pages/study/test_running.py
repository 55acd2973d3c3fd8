import re

from playwright.sync_api import expect

from hemloch.engine import rival_of
from tests.support.layout import PHONES, assert_on_one_screen
from tests.support.table import StoredMatch, house_match
from tests.support.visitors import sit_down

PLAY = house_match()
START = PLAY.actors.index(PLAY.first_player)


def test_a_player_in_a_line_sees_their_clock_their_turn_and_the_end(server, new_page):
    page = new_page(viewport=PHONES["small"])
    match = sit_down(page, server, first="orange", clock={"seconds": 600})
    page.goto(f"{server.url}/m/{match.id}/history")
    way_back, clock = page.locator("#to-table"), page.locator("#to-table #clock-blue")
    expect(way_back).to_contain_text("Back to the table")
    expect(clock).not_to_have_class(re.compile("running"))
    start, end = page.locator("#count").text_content().split("/")[0], len(match.move()["steps"])
    expect(way_back).to_contain_text("Your turn")
    expect(page).to_have_title(re.compile("^Your turn · So far"))
    expect(page.locator("#count")).to_have_text(f"{start}/{end}")
    page.keyboard.press("End")
    expect(page.locator("#count")).to_have_text(f"{end}/{end}")
    page.locator("#move .pick").first.click()
    expect(page.locator("#leave")).to_be_visible()
    expect(clock).to_have_class(re.compile("running"))
    expect(clock).to_be_in_viewport()
    assert_on_one_screen(page)

    match.post("/resign", "orange").raise_for_status()
    expect(way_back).to_contain_text("The match is over.")
    expect(page).to_have_title(re.compile("^So far"))
    way_back.click()
    expect(page).to_have_url(f"{server.url}/m/{match.id}")


def test_a_takeback_that_erases_a_line_says_so_and_shows_the_present(server, new_page):
    match, mover = StoredMatch(server, PLAY.until(START)), PLAY.first_player
    end = PLAY.actors.index(rival_of(mover))
    match.confirm(mover, PLAY.steps[START:end])
    page = match.open(new_page(), rival_of(mover))
    page.goto(f"{server.url}{match.path}/history")
    page.locator("#move .pick").first.click()
    expect(page).to_have_url(re.compile("line="))
    erased = page.url

    match.request("POST", "/takeback", mover, data={"seq": match.seq + 1})
    match.request("POST", "/takeback/accept", rival_of(mover), data={"seq": match.seq + 1})
    expect(page.locator("#taken-back")).to_contain_text("A move was taken back.")
    expect(page.locator("#count")).to_have_text(f"{START}/{START}")
    match.confirm(mover, PLAY.steps[START:end], seq=match.seq + 2)
    expect(page.locator("#count")).to_have_text(f"{START}/{end}")
    page.keyboard.press("End")
    expect(page.locator("#count")).to_have_text(f"{end}/{end}")
    expect(page.locator("#taken-back")).not_to_be_attached()
    assert "A move was taken back." in page.request.get(erased).text()


def test_a_tab_that_polls_is_told_whose_turn_it_is(server):
    match = StoredMatch(server, PLAY.until(START))
    for seat in ("orange", "blue", None):
        told = match.request("GET", "/history/poll", seat).raise_for_status().text
        assert ("Your turn" in told) == (seat == PLAY.first_player)
