"""A tap on the board says what it means, and a newcomer is told the aim."""

import pytest
from playwright.sync_api import expect

from hemloch.engine import rival_of
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.layout import FIND_LAYOUT_FAULTS, PHONES
from tests.support.table import Player, StoredMatch, first_decision, house_match


def tap(page, selector):
    box = page.locator(selector).first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("size", [PHONES["small"], DESKTOP])
def test_a_tap_lights_the_entry_for_what_was_tapped(server, new_page, size):
    table = StoredMatch(server, first_decision("spoil", night=3)[0])
    page = table.open(new_page(viewport=size, reduced_motion="reduce"), None)
    entries = {
        ".stake": "The stronger side wins",
        ".stakes > span": "later Night",
        ".strength b": "Strength:",
        ".side .k-ghoul": "Ghoul: Strength 1, or 2 in The Boneyard.",
        ".projected b": "If the Week ended now",
        ".supremacy": "acts first",
        "#spoil-1": page.locator("#spoil-1 .card-name").inner_text(),
    }
    for tapped, words in entries.items():
        tap(page, tapped)
        entry = page.locator(":popover-open .tapped")
        expect(entry).to_contain_text(words)
        expect(entry).to_be_in_viewport()
        page.keyboard.press("Escape")


def test_a_replay_explains_itself_with_no_script(server, new_page):
    table = StoredMatch(server, house_match())
    page = new_page(viewport=PHONES["small"], java_script_enabled=False, reduced_motion="reduce")
    page.goto(f"{server.url}{table.path}/replay?at=40")
    page.get_by_role("button", name="The Week, and how to play").click()
    expect(page.get_by_role("dialog").get_by_text("after eight Nights wins")).to_be_visible()
    page.get_by_role("button", name="Minions and Items").click()
    expect(page.locator("#about-cards")).to_contain_text("Scepter: Place a Marker anywhere.")
    expect(page.locator("#about-cards")).to_be_visible()


@pytest.mark.parametrize(
    ("button", "script"),
    [(".welcome button", True), (".welcome button", False), ("#spoil-0 .pick", True)],
)
def test_the_welcome_covers_no_pick_moves_nothing_and_goes_at_a_tap(
    server, new_page, button, script
):
    table = StoredMatch(server, first_decision("spoil")[0])
    page = new_page(viewport=PHONES["small"], java_script_enabled=script, reduced_motion="reduce")
    table.open(page, table.to_act)
    expect(page.locator(".welcome")).to_be_in_viewport(ratio=1)
    assert page.evaluate(FIND_LAYOUT_FAULTS, False) == []
    if script:
        assert_accessible(page)
    city = page.locator("#city").bounding_box()
    page.click(button)
    expect(page.locator(".welcome")).to_be_hidden()
    assert page.locator("#city").bounding_box() == city


def test_a_sheet_tells_of_the_half_made_move_and_follows_the_rivals(server, new_page):
    table = StoredMatch(server, first_decision("special")[0])
    seat, rival = table.to_act, rival_of(table.to_act)
    watching = table.open(new_page(reduced_motion="reduce"), rival)
    watching.get_by_role("button", name=f"Influence of {seat.title()}").click()
    cards = int(watching.inner_text(f"#explain-cohort-{seat} strong"))
    page = table.open(new_page(reduced_motion="reduce"), seat)
    for pick in ("recruit", "recruit masqued"):
        Player(page).press(page.locator(f".pick[value='{pick}']"))
    expect(page.locator(f"#explain-cohort-{seat}")).to_be_empty()
    page.get_by_role("button", name=f"Influence of {seat.title()}").click()
    expect(page.locator(f"#explain-cohort-{seat} .k-masqued")).to_be_visible()
    table.confirm(seat, ["recruit masqued"])
    expect(watching.locator(f"#explain-cohort-{seat} strong")).to_have_text(str(cards + 1))


def test_with_the_server_out_of_reach_a_sheet_has_the_rules_and_no_old_figure(server, new_page):
    table = StoredMatch(server, first_decision("special")[0])
    page = table.open(new_page(reduced_motion="reduce"), table.to_act)
    Player(page).press(page.get_by_role("button", name="Pass"))
    page.route("**/m/*", lambda route: route.abort())
    page.get_by_role("button", name="Read The Spires").click()
    sheet = page.locator(".explanation:popover-open:not([aria-busy])")
    expect(sheet).to_contain_text("an Alchemist counts 2 here")
    expect(sheet).not_to_contain_text("Strength:")
