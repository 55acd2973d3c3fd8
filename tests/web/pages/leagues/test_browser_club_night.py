from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.players import send
from tests.web.pages.leagues.test_club_night import Evening


def test_a_latecomer_joins_sees_the_break_and_is_called_from_another_page(server, new_page):
    page, evening = new_page(viewport=PHONE), Evening(server)
    evening.guest("Ann"), evening.guest("Bo")
    page.goto(evening.link)
    page.fill("#name", "Late")
    evening.start()
    expect(page.locator("#still-playing")).to_be_visible()
    page.get_by_role("button", name="Join the league").click()
    expect(page.locator("#standings .own")).to_contain_text("Late")

    evening.end_round()
    page.get_by_role("button", name="Sit out round 2").click()
    expect(page.locator("#break")).to_contain_text("Sitting out: Late.")
    page.get_by_role("button", name="Play it after all").click()
    expect(page.locator("#break")).to_contain_text("4 players are ready.")
    send(evening.organiser, f"{evening.path}/next", round=2, minutes=5)
    expect(page.locator("#break-timer")).to_contain_text("4:")
    assert_accessible(page)

    page.goto(f"{server.url}/about")
    send(evening.organiser, f"{evening.path}/next", round=2)
    expect(page.locator("#league-call")).to_contain_text("Your table is ready.")
    assert_accessible(page)
    page.get_by_role("link", name="Go to your match").click()
    expect(page.locator("#table")).not_to_have_attribute("data-seat", "")


def test_a_finished_table_leads_back_to_the_league_and_shows_the_break(server, new_page):
    page, evening = new_page(viewport=PHONE), Evening(server, format="round-robin")
    page.goto(evening.link)
    page.fill("#name", "Ann")
    page.get_by_role("button", name="Join the league").click()
    evening.guest("Bo"), evening.guest("Cy")
    evening.start()
    page.get_by_role("link", name="Go to your match").click()
    evening.end_round()
    expect(page.locator(".dock .primary")).to_have_text("Back to the league")
    expect(page.locator("#between-rounds")).to_contain_text("Break 0:")
    send(evening.organiser, f"{evening.path}/next", round=2, minutes=5)
    expect(page.locator("#between-rounds")).to_contain_text("Next round in 4:")
    expect(page.locator("#club-notice .notice")).to_have_count(0)
    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#menu").get_by_role("button", name="Rematch")).to_be_visible()
