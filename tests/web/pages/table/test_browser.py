"""The table in Chromium: layout, accessibility, weight, and what a pushed update leaves alone."""

import pytest
from playwright.sync_api import expect

from hemloch.engine import rival_of
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.cardsets import random_match, random_setup
from tests.support.table import Player, StoredMatch, decisions, first_decision, house_match

BACKS = ("courtyards", "boneyard", "alleys", "spires")
DECISIONS = {
    **dict.fromkeys(("spoil", "bribe", "special", "play", "take", "recruit", "deploy"), ()),
    **dict.fromkeys(("move", "discard", "mark", "cull"), ()),
    **dict.fromkeys(("shift", "withdraw", "ready"), BACKS),
}
OVERFLOW = """() => {
  const page = document.documentElement;
  return [page.scrollWidth - innerWidth, page.scrollHeight - innerHeight];
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll(".dock button, .vault .pick, .target")]
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""


def assert_fits(page):
    """Accessible at both sizes; whole at a desk; in reach of a thumb on a phone."""
    page.set_viewport_size(DESKTOP)
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert_accessible(page)
    assert_fits_a_phone(page)


def assert_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    assert page.evaluate(OVERFLOW)[0] == 0
    assert page.evaluate(SMALL_TARGETS) == []
    for each in page.locator("#prompt, #confirm").all():
        expect(each).to_be_in_viewport(ratio=0.99)


def test_each_kind_of_decision_fits_and_is_accessible(server, new_page, subtests):
    page = new_page()
    for do, backs in DECISIONS.items():
        with subtests.test(do):
            began, steps = first_decision(do, backs, night=3)
            assert_fits(StoredMatch(server, began).open(page, began.to_act, steps))
            if do in ("bribe", "special", "shift"):
                Player(page).press(page.locator(".pick[name=hold]").first)
                assert_fits(page)
            if do == "mark":
                assert_accessible(page)


def test_the_other_states_fit_and_are_accessible(server, new_page):
    page = new_page()
    began, steps = first_decision("deploy", night=3)
    assert_fits(StoredMatch(server, began, "hotseat").open(page, "both", steps))
    began, _ = first_decision("special")
    match = StoredMatch(server, began)
    assert_fits(match.open(page, began.to_act, ["pass"]))
    assert_fits(match.open(page, rival_of(began.to_act), seq=1))
    assert_fits(StoredMatch(server, house_match()).open(page, "blue"))
    page.get_by_role("button", name="Log", exact=True).click()
    page.get_by_role("link", name="Whole log").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The match so far")
    assert_accessible(page)


def test_a_custom_set_with_a_wide_grid_fits_a_phone(server, new_page):
    def marks_a_wide_grid(state):
        return state.pending[0].do == "mark" and " e" in state.decision.options[-1][-3:]

    began, steps = next(
        (began, steps)
        for seed in range(20)
        for began, steps in decisions(random_match(random_setup(seed), seed))
        if marks_a_wide_grid(began.after(steps).state)
    )
    assert_fits_a_phone(StoredMatch(server, began).open(new_page(), began.to_act, steps))


def test_a_first_visit_is_under_250_kb(server, new_page):
    began, _ = first_decision("special", night=7)
    page = StoredMatch(server, began).open(new_page(), began.to_act)
    sizes = page.evaluate("""async () => {
      await document.fonts.ready;
      const loaded = performance.getEntries().filter((e) => e.transferSize);
      return loaded.map((e) => [e.name, e.transferSize]);
    }""")
    assert all(any(part in name for name, _ in sizes) for part in ("woff2", "spires", "htmx"))
    assert sum(size for _, size in sizes) < 250_000


@pytest.fixture
def special(server):
    return StoredMatch(server, first_decision("special")[0])


def test_a_pushed_move_is_announced_and_keeps_focus_scroll_and_typing(special, new_page):
    page = special.open(new_page(viewport=PHONE), rival_of(special.to_act))
    page.get_by_role("button", name="Chat").click()
    chat = page.get_by_label("Message")
    chat.fill("half a thou")
    top = chat.bounding_box()["y"]
    special.confirm(special.to_act, ["recruit masqued"])
    expect(page.locator("#say")).to_contain_text("recruited a Masqued. Your turn. Take a Special")
    expect(chat).to_be_focused()
    expect(chat).to_have_value("half a thou")
    assert chat.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_board_that_is_not_newer_leaves_a_half_made_move(special, new_page):
    page = special.open(new_page(), special.to_act)
    Player(page).press(page.get_by_role("button", name="Pass"))
    page.evaluate(
        "text => htmx.swap({ text, target: $('table'), sourceElement: $('table') })",
        special.request("GET", "/board", special.to_act).text,
    )
    expect(page.locator("#confirm")).to_be_enabled()
    expect(page.locator("#confirm")).to_be_focused()


def test_a_failed_confirm_keeps_the_move_for_another_try(special, new_page):
    page = special.open(new_page(), special.to_act, ["pass"])
    page.route("**/move", lambda route: route.fulfill(status=503, body="down"), times=1)
    Player(page).press(page.locator("#confirm"))
    expect(page.locator(".dock .notice")).to_contain_text("Your move is kept")
    page.click("#confirm")
    Player(page).catch_up(special.seq + 1)


def test_a_double_click_picks_once_and_undo_takes_it_back(server, new_page):
    began, steps = first_decision("mark")
    page = StoredMatch(server, began).open(new_page(), began.to_act, steps)
    page.locator(".space .pick").first.dblclick(delay=100)
    expect(page.locator("#fields [name=steps]")).to_have_count(1)
    assert page.input_value("#fields [name=steps]").count(",") == len(steps)
    Player(page).press(page.locator("#undo"))
    expect(page.locator(".space.orange, .space.blue")).to_have_count(0)


def test_without_javascript_the_waiting_player_sees_the_move(special, new_page):
    page = special.open(new_page(java_script_enabled=False), rival_of(special.to_act))
    special.confirm(special.to_act, ["pass"])
    expect(page.locator("#prompt")).to_contain_text("Your turn")


@pytest.mark.parametrize("scripts", [True, False])
def test_hot_seat_secrets_hide_again_after_back_or_a_reload(server, new_page, scripts):
    match = StoredMatch(server, first_decision("special")[0], "hotseat")
    page = match.open(new_page(java_script_enabled=scripts), "both")
    player = Player(page)
    for name in ("Show cards", "Pass", "Confirm"):
        player.press(page.get_by_role("button", name=name))
        expect(page.locator(".agenda")).to_have_count(0 if name == "Confirm" else 1)
    page.reload()
    expect(page.locator(".agenda")).to_have_count(0)
    page.go_back()
    expect(page.locator(".agenda")).to_have_count(0)


def test_in_light_forced_colours_icons_and_lit_borders_stand_out(special, new_page):
    page = special.open(new_page(forced_colors="active", color_scheme="light"), special.to_act)
    expect(page.locator("body")).to_have_css("background-image", "none")
    expect(page.locator(".menu .card-art .i").first).to_have_css("fill", "rgb(0, 0, 0)")
    # A kind's icon is a pale picture, and so keeps a dark ground.
    expect(page.locator(".supply .mini .i").first).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(page.locator(".menu .pick").first).to_have_css("border-top-width", "3px")


def test_without_popovers_or_a_submitter_in_form_data_the_page_still_works(special, new_page):
    page = new_page()
    page.add_init_script("""
      delete HTMLElement.prototype.showPopover;
      window.FormData = class extends FormData { constructor(form) { super(form); } };
    """)
    player = Player(special.open(page, special.to_act))
    player.move()
    player.catch_up(special.seq + 1)
    page.click("#resign-open")
    expect(page.locator("#resign-ask")).to_contain_class("open")
