import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from hemloch.bots.counterparts import line_up
from hemloch.bots.differences import PairedTally
from hemloch.formats.cards import read_card_set
from hemloch.formats.shipped import NEWEST_SET, shipped_cards
from hemloch.model.editor.balance_runs import METHOD_VERSION
from tests.support.browser import PHONE
from tests.support.editor import OVERPOWERED, choice_of
from tests.support.visitors import assert_accessible_at_both_sizes, press

STEAL = {"do": "steal", "item": "scepter"}
UNMARK = {"do": "unmark", "whose": "rival", "where": "anywhere"}


@pytest.fixture
def page(server, new_page):
    """At the overview of a new set."""
    page = new_page(viewport=PHONE)
    page.goto(f"{server.url}/sets")
    press(page, "Start a set")
    expect(page.get_by_role("heading", level=1)).to_have_text("My cards")
    return page


def shows(page, text):
    expect(page.locator(".preview")).to_contain_text(text)
    expect(page.locator("#saving")).to_have_text("Saved")


def choice(page, label):
    """Among those that are shown."""
    return page.get_by_role("combobox", name=label, exact=True)


def effects_at(page, overview):
    cards = read_card_set(page.request.get(f"{overview}/download").body())
    return cards.to_data()["spoils"][0]["ability"]


def enter_three_effects(page):
    page.locator("[name='ability.0.do']").select_option("steal")
    choice(page, "Which Item").select_option("scepter")
    page.locator("[name='ability.1.do']").select_option("ready")
    page.locator("[name='ability.2.do']").select_option("unmark")
    choice(page, "Where").select_option("anywhere")
    expect(page.locator(".effects").get_by_role("combobox")).to_have_count(7)


def open_card(page, slug):
    page.locator(f"#{slug}").click()
    page.wait_for_url(f"**/{slug}")


def test_a_card_is_redrawn_as_it_is_typed_and_is_there_after_back(page):
    open_card(page, "spoil-1")
    name = page.get_by_label("Name", exact=True)
    name.focus()
    page.keyboard.type("Glass ")
    shows(page, "Glass")
    page.keyboard.type("Eye")
    page.get_by_label("Add an effect").focus()
    page.get_by_label("Add an effect").select_option(label="Move a Minion")
    shows(page, "Take a Potion. Then move your Minion away from here.")
    expect(page.get_by_label("What effect 2 does")).to_be_focused()
    press(page, "↑ Do this earlier")
    shows(page, "Move your Minion away from here. Then take a Potion.")
    choice(page, "To").select_option(label="Here")
    expect(choice(page, "To")).to_have_accessible_description(
        "A move needs two different Districts."
    )
    assert_accessible_at_both_sizes(page)
    page.get_by_label("Remove effect 1").dblclick()
    expect(page.get_by_label("What effect 1 does")).to_have_value("take")

    page.get_by_label("Ghoul", exact=True).check()
    press(page, "Next")
    expect(name).to_have_value("Tarnished Mirror")
    page.go_back()
    expect(name).to_have_value("Glass Eye")
    expect(page.locator(".preview")).to_contain_text("Alchemist or Ghoul")
    press(page, "All cards")
    expect(page.locator("#spoil-1")).to_contain_text("Changed")
    assert_accessible_at_both_sizes(page)


def test_nothing_is_lost_with_the_answer_the_connection_or_the_page(page):
    overview = page.url
    open_card(page, "district-1")
    space, name = page.get_by_label("Row 5, column 1"), page.get_by_label("Name", exact=True)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/district-1", lose_the_answer)
    space.check()
    expect(page.locator("#saving")).to_have_text("Not saved yet")
    page.unroute_all(behavior="wait")
    space.uncheck()
    shows(page, "The Courtyards")
    expect(page.get_by_role("img", name="6 spaces in 3 rows")).to_be_visible()

    page.context.set_offline(True)
    name.fill("The Moat")
    press(page, "Next")
    expect(page.locator("#unsent")).to_contain_text("kept on this device")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(overview)
    expect(page.locator("#district-1")).to_contain_text("The Moat")


def test_what_is_chosen_offline_or_with_no_script_is_what_is_saved(page, new_page):
    overview = page.url
    plain = new_page(viewport=PHONE, java_script_enabled=False)
    plain.context.add_cookies(page.context.cookies())
    plain.goto(f"{overview}/cards/spoil-1?saved=1")
    enter_three_effects(plain)
    plain.get_by_label("Name", exact=True).fill("Orb")
    expect(plain.locator("#saving")).to_be_hidden()
    press(plain, "Save")
    shows(plain, "Orb")
    assert effects_at(page, overview) == [STEAL, {"do": "ready"}, UNMARK]

    open_card(page, "spoil-1")
    page.context.set_offline(True)
    for _ in range(3):
        page.locator("[id='ability.0-remove']").click()
    enter_three_effects(page)
    page.locator("[id='ability.1-remove']").click()
    page.locator("[id='ability.1-raise']").click()
    expect(page.locator("#saving")).to_have_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("Saved")
    assert effects_at(page, overview) == [UNMARK, STEAL]


def test_what_is_typed_before_the_script_comes_or_while_an_answer_is_awaited_is_saved(page):
    overview, held = page.url, []
    page.route("**/editor.js*", lambda route: held.append(route))
    page.goto(f"{overview}/cards/spoil-1", wait_until="commit")
    page.get_by_label("Name", exact=True).fill("Orb")
    page.route("**/spoil-1", lambda route: held.append(route))
    with page.expect_request("**/spoil-1"):
        held.pop().continue_()
    enter_three_effects(page)
    expect(page.locator("#saving")).to_have_class("saving")
    held.pop().continue_()
    page.unroute_all()
    shows(page, "Orb")
    assert effects_at(page, overview) == [STEAL, {"do": "ready"}, UNMARK]


def test_an_unsent_edit_is_not_ready_to_play_and_gives_way_to_a_later_one(server, page, new_page):
    overview = page.url
    open_card(page, "spoil-1")
    page.route("**/spoil-1", lambda route: route.abort())
    page.get_by_label("Name", exact=True).fill("Older")
    page.get_by_label("Ghoul", exact=True).check()
    page.goto(f"{server.url}/sets")
    expect(page.locator(".my-sets .badge:visible")).to_have_text("Not saved yet")

    desk = new_page()
    desk.context.add_cookies(page.context.cookies())
    desk.goto(f"{overview}/cards/spoil-1")
    desk.get_by_label("Name", exact=True).fill("Later")
    shows(desk, "Later")
    page.unroute_all()
    expect(page.locator(".my-sets .badge:visible")).to_have_text("Ready to play")
    page.goto(f"{overview}/cards/spoil-1")
    expect(page.locator(".preview")).to_contain_text(re.compile("Later.*Ghoul", re.S))
    expect(page.locator("#saving")).to_be_empty()
    press(page, "Use this device’s")
    shows(page, "Older")


def test_an_edit_that_release_1_1_left_is_in_before_a_match_is_made(server, page):
    path = page.url.removeprefix(server.url)
    page.goto(f"{server.url}/new?mode=hotseat&cards={choice_of(path)}")
    body = "ability.0.shown=take&ability.0.do=steal&ability.0.item=scepter&writer=w&edits=3"
    page.evaluate(
        """([address, body]) => localStorage.setItem(`hemloch-unsent ${address} w`,
            JSON.stringify({ address, writer: "w", body, at: Date.now() - 864e5 }))""",
        [f"{path}/cards/spoil-1", body],
    )
    page.locator("#start [name=name]").fill("Ann")
    page.locator("#start [name=name]").press("Enter")
    page.wait_for_url("**/m/*")
    cards = page.request.get(f"{server.url}/api/v1/matches/{page.url.rpartition('/')[2]}/cards")
    assert cards.json()["spoils"][0]["ability"] == [STEAL]


def test_the_balance_report_shows_its_progress_and_its_charts(page):
    overview = page.url
    press(page, "Test its balance")
    expect(page.get_by_role("progressbar")).to_have_accessible_name(
        re.compile(r"Played \d+ of 1000")
    )
    expect(page.get_by_role("heading", name="Spoils picked first")).to_be_visible()
    assert_accessible_at_both_sizes(page)
    page.goto(f"{overview}/delete")
    press(page, "Delete the set")
    expect(page.get_by_role("heading", name="Play with your own cards")).to_be_visible()


def test_an_edit_that_waited_does_not_undo_going_back_or_get_lost(page, new_page):
    overview = page.url
    open_card(page, "spoil-1")
    page.get_by_label("Name", exact=True).fill("Orb")
    shows(page, "Orb")
    page.route("**/spoil-1", lambda route: route.abort())
    page.get_by_label("Name", exact=True).fill("Waiting")

    desk = new_page()
    desk.context.add_cookies(page.context.cookies())
    desk.goto(f"{overview}/share")
    desk.get_by_text("Withdraw this link…").click()
    press(desk, "Withdraw the link")
    expect(desk.get_by_role("button", name="Make a new link")).to_be_visible()
    desk.goto(f"{overview}/versions")
    press(desk, "Go back to it")
    expect(desk.get_by_text("Differs in: Orb")).to_be_visible()
    expect(desk.locator("li:has(:target)")).to_contain_text("This is the set as it is now.")
    assert_accessible_at_both_sizes(desk)

    page.unroute_all()
    expect(page.locator(".preview")).to_contain_text("Gemmed Bauble")
    press(page, "Use this device’s")
    shows(page, "Waiting")


def test_a_comparison_shows_its_figures_only_at_the_end(server, page):
    page.request.post(f"{page.url}/cards/spoil-3", form=OVERPOWERED)
    page.get_by_role("link", name="What did my change do?").click()
    page.get_by_role("button", name="Compare").first.click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#working h2")).to_contain_text("House cards (where it began)")
    expect(page.locator("#findings, #charts")).to_have_count(0)

    tally, house = PairedTally(), line_up(*[shipped_cards(NEWEST_SET)] * 2)
    crown, score = ("picked_first", house.spoils[2].id), ("score",)
    for _ in range(40):
        tally.add_deal({crown: (3, 4), score: (60, 2)}, {crown: (1, 4), score: (60, 2)})
    stored = json.dumps({"sums": list(tally.sums.items()), "method": METHOD_VERSION})
    server.sql(f"UPDATE comparisons SET status = 'done', played = 999, tally = '{stored}'")
    page.reload()
    expect(page.locator(".findings li")).to_have_text(
        ["Bone Crown is picked first more often. 25.0% → 75.0% of its Nights"]
    )
    expect(page.locator("#charts .clear")).to_have_count(1)
    assert_accessible_at_both_sizes(page)


def test_the_comparison_follows_an_edit_that_waited(page):
    overview = page.url
    page.request.post(f"{overview}/compare")
    page.request.post(f"{overview}/cards/spoil-1", form={"name": ""})
    page.route("**/spoil-1", lambda route: route.abort())
    page.evaluate(
        """(address) => localStorage.setItem(`hemloch-unsent ${address} w`, JSON.stringify(
            { address, writer: "w", body: "name=Orb&writer=w&edits=1", at: Date.now() + 1e3 }))""",
        f"{urlsplit(overview).path}/cards/spoil-1",
    )
    page.goto(f"{overview}/compare")
    expect(page.get_by_text("A set with mistakes cannot be tested.")).to_be_visible()
    expect(page.locator("#balance .notice")).to_have_text("This comparison is out of date.")

    page.unroute_all()
    expect(page.locator("#balance .notice")).to_contain_text("Compare again")
    press(page, "Compare")
    expect(page.locator(".changes")).to_have_text("Renamed: Gemmed Bauble, now Orb")
