"""What a hot-seat browser holds, as opposed to what the server sends it."""

import pytest

from hemloch.engine import SEATS
from tests.support.browser import PHONE
from tests.support.table import (
    WAIT_FOR_ANSWER,
    Player,
    StoredMatch,
    first_decision,
    house_match,
    secret_lines,
)
from tests.web.pages.table.test_browser_whole_matches import assert_result_shown

# A script's memory cannot be searched, so every Map that is given a table is noted.
WATCH_MAPS = """{
  const set = Map.prototype.set;
  window.watched = new Set();
  Map.prototype.set = function (key, value) {
    if (value?.table?.includes?.('id="table"')) watched.add(this);
    return set.call(this, key, value);
  };
}"""
FOUND = """(wanted) => {
  const held = [
    document.documentElement.outerHTML,
    ...Object.values(sessionStorage), ...Object.values(localStorage),
    ...[...watched].flatMap((map) => [...map.values()].flatMap(Object.values)),
  ].join();
  return wanted.filter((it) => held.includes(it));
}"""
# In one call, since a round trip for each pick would take most of the test's time.
MOVE = f"""async () => {{
  const tap = (button) => (button.click(), ({WAIT_FOR_ANSWER})());
  for (let taps = 0; $("confirm").disabled; taps++) {{
    const picks = document.querySelectorAll("#move .pick:not(.held, .held > *)");
    if (taps > 200) throw `stuck at ${{$("prompt").textContent}}`;
    const any = picks[Math.floor(Math.random() * picks.length)];
    await tap($("move").querySelector(".shortcut") ?? any);
  }}
  await tap($("confirm"));
}}"""
LOG = "[...document.querySelectorAll('#log [data-step]')].map((it) => it.textContent)"


def secrets_of(play):
    """Words and markup that only a player's own view has."""
    return [*secret_lines(play), 'class="agenda"', 'class="goals"', 'name="show" value="0"']


def assert_no_secret(page, secrets):
    assert page.evaluate(FOUND, secrets) == []


def tap(page, selector):
    page.evaluate(f"it => (document.querySelector(it).click(), ({WAIT_FOR_ANSWER})())", selector)


def test_no_secret_outlasts_a_hand_over_in_a_whole_match(server, new_page):
    whole = house_match()
    began = whole.until(min(map(whole.actors.index, SEATS)))
    match, secrets = StoredMatch(server, began, "hotseat"), secrets_of(began)
    page = new_page(viewport=PHONE, reduced_motion="no-preference")
    page.add_init_script(WATCH_MAPS)
    player, logged = Player(match.open(page, "both")), []
    while player.turn == "yours":
        assert_no_secret(page, secrets)
        assert page.locator("#near .holding").first.locator(".mini:not(.back)").count() == 0
        logged = page.evaluate(LOG)
        tap(page, "#curtain")
        assert page.evaluate(FOUND, secrets)
        if (moves := player.seq - match.seq) < 3:
            tap(page, "#curtain")
            assert_no_secret(page, secrets)
            tap(page, "#curtain")
        if moves == 3:  # the stories that tell of the deal are over, and acting them out is slow
            page.emulate_media(reduced_motion="reduce")
        page.evaluate(MOVE)
    assert_result_shown(server, page)
    told = server.http.get(f"{match.path}/log").text
    assert len(logged) > 0.8 * told.count("<li class=")


def test_hide_cards_hides_them_with_the_server_out_of_reach(server, new_page):
    began, _ = first_decision("special", night=2)
    match, page = StoredMatch(server, began, "hotseat"), new_page(viewport=PHONE)
    page.add_init_script(WATCH_MAPS)
    match.open(page, "both", ["pass"], show=1)
    page.wait_for_function("() => [...watched].some((map) => map.has('pass||0'))")
    page.route("**/m/*", lambda route: route.abort())
    tap(page, "#curtain")
    assert_no_secret(page, secrets_of(began))
    assert page.input_value("#fields [name=steps]") == "pass"


@pytest.mark.parametrize("leaves_by", ["takeback", "another tab"])
def test_a_card_that_was_never_deployed_is_forgotten(server, new_page, leaves_by):
    began, _ = first_decision("special", night=2)
    match = StoredMatch(server, began, "hotseat")
    page = new_page()
    page.add_init_script(WATCH_MAPS)
    player = Player(match.open(page, "both"))
    for selector in ("#curtain", ".pick[value=deploy]", ".pick[value^='deploy ']"):
        tap(page, selector)
    tap(page, ".pick[name=steps][value^='deploy ']")
    step = page.input_value("#fields [name=steps]")
    assert step in page.evaluate("JSON.stringify(sessionStorage)")
    if leaves_by == "takeback":
        match.request("POST", "/takeback", "both", data={"seq": match.seq})
    else:
        match.confirm("both", ["pass"])
    player.catch_up(match.seq + 1)
    assert_no_secret(page, [step, *secrets_of(began)])
