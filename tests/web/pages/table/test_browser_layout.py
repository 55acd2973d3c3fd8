"""On a phone every decision is on one screen, and all else is one tap away."""

import pytest
from playwright.sync_api import expect

from hemloch.engine import BySeat, rival_of
from hemloch.formats.shipped import NEWEST_SET
from hemloch.wording.viewer import Viewer
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.layout import (
    FIND_LAYOUT_FAULTS,
    MEASURE_TABLES,
    NARROW,
    PHONES,
    ZOOMED,
    assert_on_one_screen,
)
from tests.support.table import Player, StoredMatch, every_table, first_decision, house_match

NAMES = BySeat("Orange of the Courtyards", "Blue of the Spires")
BACKS = ("courtyards", "boneyard", "alleys", "spires")


def remote(backs=()):
    return every_table(
        house_match(0, backs, NEWEST_SET), lambda seat: Viewer.of(NAMES, seat, [seat])
    )


def hot_seat(backs=()):
    return every_table(house_match(2, backs), lambda it: Viewer.of(NAMES, it, [it], True), "open")


@pytest.fixture
def special(server):
    return StoredMatch(server, first_decision("special", night=3)[0])


@pytest.fixture
def phone(new_page):
    return new_page(viewport=PHONES["small"], has_touch=True)


@pytest.mark.parametrize(
    ("size", "tables", "backs"),
    [
        (PHONES["upright"], remote, ()),
        (PHONES["small"], hot_seat, BACKS),
        (PHONES["sideways"], remote, BACKS),
        (NARROW, hot_seat, ()),
        (ZOOMED, remote, ()),
    ],
)
def test_at_every_decision_each_pick_is_in_view_and_the_city_holds_still(
    special, new_page, size, tables, backs
):
    page = special.open(new_page(viewport=size, reduced_motion="reduce"), None)
    scrolls = size not in PHONES.values()
    page.evaluate("document.fonts.ready.then(() => 0)")
    found = page.evaluate(MEASURE_TABLES, [list(tables(backs))[:: 1 + 2 * scrolls], scrolls])
    assert [it["faults"] for it in found if it["faults"]] == []
    sizes = [size for it in found for size in it["sizes"]]
    assert sum(size >= 44 for size in sizes) > len(sizes) * (0.8 if scrolls else 0.95)
    assert len({it["city"] for it in found}) == 1


def test_on_a_laptop_the_city_holds_still_too(special, new_page):
    page = special.open(new_page(viewport=DESKTOP, reduced_motion="reduce"), None)
    page.evaluate("document.fonts.ready.then(() => 0)")
    found = page.evaluate(MEASURE_TABLES, [list(remote())[::4], False])
    assert len({it["city"] for it in found}) == 1
    assert [fault for it in found for fault in it["faults"] if "px too" in fault] == []


def test_the_other_states_are_on_one_screen_too(server, special, phone):
    assert_on_one_screen(special.open(phone, rival_of(special.to_act)))
    assert_on_one_screen(special.open(phone, special.to_act, seq=1))
    phone.goto(f"{server.url}{special.path}/history?at=30")
    assert_on_one_screen(phone)
    shared = StoredMatch(server, first_decision("spoil", night=7)[0], "hotseat")
    assert_on_one_screen(shared.open(phone, "both", hint=1))
    finished = StoredMatch(server, house_match())
    assert_on_one_screen(finished.open(phone, "blue"))
    for at in (13, 103, 150, len(house_match().steps)):
        phone.goto(f"{server.url}{finished.path}/replay?at={at}")
        assert_on_one_screen(phone)


def test_review_starts_with_the_move_on_one_screen(server, phone):
    table = StoredMatch(server, first_decision("special")[0])
    table.request("POST", "/resign", "blue")
    phone.goto(f"{server.url}{table.path}/review")
    expect(phone.locator("#moves")).to_be_attached()
    assert_on_one_screen(phone)
    phone.get_by_role("button", name="Review").tap()
    expect(phone.locator("#chances")).to_be_in_viewport()


def test_each_drawer_is_one_tap_away_and_comes_back_to_the_same_move(special, phone):
    special.open(phone, special.to_act, ["pass"])
    drawers = {
        "Supply": "Supporting Markers",
        "Log": "Not yet confirmed",
        "Chat": "Spectators cannot see",
        "Menu": "Take back",
        f"Cards and Influence of {special.to_act.title()}": "Most Items",
        "Read The Spires": "counts 2 here",
    }
    for opener, words in drawers.items():
        phone.get_by_role("button", name=opener, exact=True).tap()
        expect(phone.locator(":popover-open").get_by_text(words)).to_be_in_viewport()
        assert_accessible(phone)
        phone.locator(":popover-open").get_by_role("button", name="Close").tap()
        expect(phone.locator("#confirm")).to_be_enabled()
        assert phone.evaluate(FIND_LAYOUT_FAULTS, False) == []


def test_the_tap_that_closes_a_drawer_picks_nothing(server, phone):
    began, steps = first_decision("discard")
    StoredMatch(server, began).open(phone, began.to_act, steps)
    box = phone.locator(".city .pick").first.bounding_box()
    phone.get_by_role("button", name="Menu").tap()
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone.locator(":popover-open")).to_have_count(0)
    phone.wait_for_timeout(200)
    expect(phone.locator("#fields [name=steps]")).to_have_value(",".join(steps))


def test_unread_chat_leaves_a_mark_until_it_is_read(special, phone):
    def is_marked():
        return phone.evaluate("getComputedStyle($('chat-open'), '::after').content != 'none'")

    special.open(phone, special.to_act)
    assert not is_marked()
    special.request("POST", "/chat", rival_of(special.to_act), data={"text": "Your go"})
    expect(phone.locator("#chat-peek")).to_contain_text("Your go")
    assert phone.evaluate(FIND_LAYOUT_FAULTS, False) == []
    phone.reload()
    assert is_marked()
    phone.get_by_role("button", name="Chat", exact=True).tap()
    expect(phone.locator("#chat-open")).to_contain_class("read")
    phone.reload()
    assert not is_marked()


def test_an_offer_covers_neither_a_pick_nor_the_way_home(server, phone):
    table = StoredMatch(server, first_decision("special")[0])
    table.confirm(table.to_act, ["pass"])
    table.request("POST", "/takeback", table.to_act, data={"seq": table.seq + 1})
    table.open(phone, rival_of(table.to_act))
    expect(phone.get_by_role("button", name="Accept")).to_be_in_viewport()
    assert_on_one_screen(phone)
    phone.get_by_role("button", name="Decline").tap()
    expect(phone.locator(".asked")).to_have_count(0)
    assert_on_one_screen(phone)


def test_show_cards_shows_the_cards(server, phone):
    StoredMatch(server, first_decision("special")[0], "hotseat").open(phone, "both")
    Player(phone).press(phone.get_by_role("button", name="Show cards"))
    expect(phone.locator(".secrets .mini").first).to_be_in_viewport(ratio=1)
    expect(phone.locator(".secrets .goals")).to_be_in_viewport(ratio=1)
