from playwright.sync_api import expect

from tests.support.bot_players import ApiPlayer, league_of
from tests.support.browser import PHONE
from tests.support.visitors import assert_accessible_at_both_sizes


def test_the_challenger_sees_the_bot_go_and_then_decline(server, new_page):
    bot, page = ApiPlayer(server, bot=True), new_page(viewport=PHONE)
    with bot.events() as events:
        page.goto(server.url)
        page.get_by_role("link", name="Challenge a bot").click()
        assert_accessible_at_both_sizes(page)
        page.locator("#bots li", has_text=bot.name).get_by_role("button").click()
        expect(page.locator("#bot-connected")).to_contain_text(bot.name)
        _, match, _ = next(events)
    expect(page.locator("#bot-gone")).to_be_visible(timeout=30_000)
    assert bot.name not in server.http.get("/api/v1/bots").text
    bot.post(f"{match}/decline")
    expect(page.get_by_role("heading", name="Challenge declined")).to_be_visible(timeout=30_000)


def test_the_badge_holds_its_word_at_the_table_and_on_the_projector(server, new_page):
    bot, ann, bob = ApiPlayer(server, bot=True), ApiPlayer(server), ApiPlayer(server)
    league, _ = league_of(ann, [bot, ann, bob])
    ann.post(f"{league}/start")
    page, table = new_page(), ann.play(bot).replace("matches", "m")
    for path, within in ((table, ".who"), (f"{league}/projector", "#side")):
        page.goto(server.url + path)
        badge = page.locator(f"{within} bot-badge").first
        expect(badge.locator("..")).to_have_text(bot.shown)
        assert badge.evaluate("it => 0 < it.scrollWidth && it.scrollWidth <= it.clientWidth")
