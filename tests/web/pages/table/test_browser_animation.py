"""Watching a move happen, and stepping back through a running match."""

import pytest
from playwright.sync_api import expect

from hemloch.engine import rival_of
from hemloch.engine.events import WeekEnded
from tests.support.layout import PHONES
from tests.support.table import NAMES, StoredMatch, decisions, first_decision, house_match

CITY = """() => [...document.querySelectorAll(".side, .space")]
  .map((it) => `${it.className} ${it.innerText}`.split(/\\s+/).sort().join())"""
CAPTION = ".animation .caption"
LISTED = "#animation li:not(.quiet) > span"
# What is on show: a scene's District, verdict and scores, or else the caption.
SHOWN = """() => {
  const scene = document.querySelector(".board > .scene"), text = (it) => it.textContent.trim();
  if (!scene) return text(document.querySelector(".animation .caption"));
  const parts = scene.matches(".counting") ? ".total" : ".verdict, .score";
  return [...scene.querySelectorAll(parts)].map(text).join(" ");
}"""
TABLE = "document.getElementById('table').outerHTML"


@pytest.fixture
def phone(new_page):
    page = new_page(human_pace=True, viewport=PHONES["small"], reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(10)
    return page


def after_the_first_week(server):
    match = house_match()
    end = next(at for at, it in enumerate(match.events) if WeekEnded in map(type, it))
    return StoredMatch(
        server, next(began for began, _ in decisions(match) if len(began.steps) > end)
    )


def watch(page):
    """Each thing on show in turn, until the animation ends."""
    shown = []
    while page.evaluate("Boolean(document.querySelector('.animating'))"):
        if (now := page.evaluate(SHOWN)) not in shown[-1:]:
            shown.append(now)
        page.clock.run_for(400)
    return shown


def test_the_rivals_move_is_acted_out_and_leaves_the_page_as_it_was(server, phone, new_page):
    began, _ = first_decision("special")
    table = StoredMatch(server, began)
    still = table.open(new_page(viewport=PHONES["small"]), table.to_act)
    told = [text.strip() for text in still.locator(LISTED).all_text_contents()]
    assert len(told) > 1
    table.open(phone, table.to_act)
    assert phone.evaluate(CITY) != still.evaluate(CITY)
    assert watch(phone) == told
    assert phone.evaluate(TABLE) == still.evaluate(TABLE)
    phone.reload()
    expect(phone.locator(".animating")).to_have_count(0)
    phone.get_by_role("button", name="Show me again").click()
    assert watch(phone) == told
    assert phone.evaluate(TABLE) == still.evaluate(TABLE)


def test_a_seizure_is_counted_up_and_scored_before_the_summary(server, phone, new_page):
    table = after_the_first_week(server)
    still = table.open(new_page(viewport=PHONES["small"]), table.to_act)
    table.open(phone, table.to_act)
    expect(phone.locator("#recap")).to_be_hidden()
    expect(phone.locator(".dock")).to_have_css("opacity", "0")
    assert watch(phone) == [
        *("0 0", "2 6", "2 8"),
        "Blue seized The Boneyard, 8 to 2. 12 11",
        "Blue seized The Boneyard, 8 to 2. 12 12",
        "Blue discarded an Alchemist from The Courtyards.",
        "Blue discarded a Ghoul and a Masqued from The Boneyard.",
    ]
    assert phone.evaluate(TABLE) == still.evaluate(TABLE)
    expect(phone.locator("#recap")).to_be_visible()
    expect(phone.locator("#recap")).to_contain_text("Week 1 is over.")
    phone.click("#recap")
    phone.clock.run_for(1000)
    phone.reload()
    expect(phone.locator("#recap")).to_be_hidden()


def test_a_key_at_any_moment_leaves_the_page_as_it_was(server, phone):
    table = after_the_first_week(server)
    table.open(phone, table.to_act).keyboard.press("Shift")
    phone.click("#recap")
    phone.clock.run_for(1)
    before = phone.evaluate(TABLE)
    for ms in (0, 1000, 2000, 3300, 4000, 5500):
        phone.evaluate("document.getElementById('animate-again').click()")
        phone.clock.run_for(ms)
        assert phone.evaluate(TABLE) != before
        phone.keyboard.press("Shift")
        assert phone.evaluate(TABLE) == before


def test_a_pick_does_not_wait_for_the_story(server, phone):
    table = StoredMatch(server, first_decision("special")[0]).open(
        phone, first_decision("special")[0].to_act
    )
    expect(table.locator(CAPTION)).to_be_visible()
    phone.get_by_role("button", name="Pass").click()
    expect(phone.locator(".animating")).to_have_count(0)
    phone.clock.resume()
    expect(phone.locator("#confirm")).to_be_enabled()


def test_skipping_does_not_skip_the_summary(server, phone):
    table = after_the_first_week(server)
    table.open(phone, table.to_act).locator("#city .pick").first.click()
    phone.clock.run_for(1000)
    expect(phone.locator("#recap")).to_be_visible()
    expect(phone.locator("#undo")).to_be_disabled()


@pytest.mark.parametrize("scripts", [True, False])
def test_without_motion_show_me_again_tells_it_all_in_words(server, new_page, scripts):
    table = after_the_first_week(server)
    page = new_page(viewport=PHONES["small"], java_script_enabled=scripts)
    table.open(page, table.to_act).click("#recap")
    expect(page.locator("#recap")).to_be_hidden()
    page.get_by_role("button", name="Show me again").click()
    for text in page.locator("#animation li > span").all_text_contents():
        expect(page.locator("#log").get_by_text(text.strip()).last).to_be_visible()


def test_the_log_keeps_its_older_lines_and_drops_those_taken_back(server, new_page):
    began, _ = first_decision("special")
    table = StoredMatch(server, began, "hotseat")
    page = table.open(new_page(), "both")
    before = page.locator("#log li").all_inner_texts()
    table.confirm("both", ["pass"])
    expect(page.locator("#log li").last).to_contain_text("passed")
    assert page.locator("#log li").all_inner_texts()[:-1] == before
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("#log li").last).to_contain_text("took back")
    assert page.locator("#log li").all_inner_texts()[:-1] == before


def test_an_accepted_takeback_is_shown_and_read_to_both_players(server, new_page):
    table = StoredMatch(server, first_decision("special")[0])
    asker, rival = table.to_act, rival_of(table.to_act)
    table.confirm(asker, ["pass"])
    phone = table.open(new_page(viewport=PHONES["small"]), asker)
    laptop = table.open(new_page(), rival)
    table.request("POST", "/takeback", asker, data={"seq": table.seq + 1})
    laptop.get_by_role("button", name="Accept").click()
    for page, who in ((phone, "You"), (laptop, NAMES[asker])):
        expect(page.locator(".story > :first-child")).to_have_text(f"{who} took back a move.")
        expect(page.locator(".story > :first-child")).to_be_in_viewport()
        expect(page.locator("#say")).to_contain_text(f"{who} took back a move.")


def test_stepping_back_through_a_running_match_shows_only_what_the_viewer_may_see(server):
    began, _ = first_decision("special", night=3)
    table, shared = StoredMatch(server, began), StoredMatch(server, began, "hotseat")
    agendas = [began.state.setup.agenda[it].name for it in began.state.agendas]
    for at in (7, 20, 9999):
        pages = [
            it.request("GET", "/history", seat, params={"at": at}).text
            for it, seat in ((table, "orange"), (table, "blue"), (table, None), (shared, "both"))
        ]
        assert [[name for name in agendas if name in page] for page in pages] == [
            agendas[:1], agendas[1:], [], []
        ]  # fmt: skip
        hidden = [[it for it in NAMES.values() if f"{it} drew 4 cards" in page] for page in pages]
        assert hidden == [["Blue"], ["Orange"], ["Orange", "Blue"], ["Orange", "Blue"]]
        assert not any('id="play-on"' in page or "/record" in page for page in pages)
    table.request("POST", "/resign", rival_of(table.to_act))
    moved = table.request("GET", "/history?at=20", None)
    assert moved.headers["location"] == f"{table.path}/replay?at=20"
    assert 'id="play-on"' in table.request("GET", "/replay?at=20", None).text
