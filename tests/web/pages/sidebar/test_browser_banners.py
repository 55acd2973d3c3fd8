"""No banner covers the scores, a District, a pick or the dock, and none moves them."""

from types import SimpleNamespace

import pytest

from hemloch.engine import BySeat, rival_of
from hemloch.web.http.responses import render_template, templates
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import use_language
from tests.support.browser import DESKTOP
from tests.support.layout import PHONES
from tests.support.table import StoredMatch, first_decision, house_match

NAMES = BySeat("Maximiliane Freifrau von Wolkenstein", "W" * 40)
# Returns what is wrong with the banners that are shown, and fails if there are none.
FIND_FAULTS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.offsetHeight);
  const banners = shown(".beside .notice"), faults = banners.length ? [] : ["no banner"];
  if (shown(".house").length !== 2) faults.push("no scores");
  for (const banner of banners) {
    const a = banner.getBoundingClientRect(), name = banner.id || banner.parentElement.id;
    if (a.top < 0 || a.left < 0 || a.bottom > innerHeight || a.right > innerWidth) faults.push(`${name} is off the screen`);
    if (banner.scrollHeight > banner.clientHeight + 1) faults.push(`${name} is cut off`);
    for (const it of shown(".house, #city, .pick, .dock, .brand")) {
      const b = it.getBoundingClientRect();
      const overlap = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      if (overlap > 1) faults.push(`${name} covers ${it.id || it.className}`);
    }
    for (const button of banner.querySelectorAll(".button")) {
      const { x, y, width, height } = button.getBoundingClientRect();
      if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2))) faults.push(`${name} is covered`);
    }
  }
  return faults;
}"""  # noqa: E501
CITY = "JSON.stringify($('city').getBoundingClientRect())"
TOASTS = {
    "connection": "$('connection').dataset.lost",
    "unseen": "$('unseen').dataset.changed",
    "sidebar-message": "$('sidebar-message').dataset.unanswered",
}


def assert_clear(page, show="0", hide="0"):
    for size in (*PHONES.values(), DESKTOP):
        page.set_viewport_size(size)
        page.evaluate("document.fonts.ready.then(() => 0)")
        city = page.evaluate(CITY)
        assert page.evaluate(f"{{ {show}; ({FIND_FAULTS})() }}") == [], (size, show)
        assert page.evaluate(CITY) == city
        page.evaluate(hide)


def filling(id_, html):
    return f"$('{id_}').innerHTML = {str(html)!r}", f"$('{id_}').innerHTML = ''"


def club_notice(code, **given):
    notice = {"is_seeking": False, "awaits_round": False, "league": None, "rating": None} | given
    with use_language(language_for(code)):
        html = render_template("table/club_notice.html", id="x", club_notice=notice)
    add = f"document.querySelector('.beside').insertAdjacentHTML('afterbegin', {html!r})"
    return add, "$('club-notice').remove()"


@pytest.fixture(params=["de", "es"])
def code(request):
    return request.param


@pytest.fixture
def page(new_page, code):
    return new_page(viewport=PHONES["upright"], locale=code)


@pytest.fixture
def table(server):
    return StoredMatch(server, first_decision("special")[0], names=NAMES)


def test_while_the_player_waits(table, page, code):
    table.open(page, rival_of(table.to_act))
    assert_clear(page, "$('alert-offer').hidden = false", "$('alert-offer').hidden = true")
    notices = templates.get_template("sidebar/time.html").module.time_notices
    silent = {"awarded": "", "offer": None, "silence_left": 0, "rival_name": NAMES["blue"]}
    for stalled in (True, False):
        sidebar = SimpleNamespace(id="x", seq=1, computer_stalled=stalled, **silent)
        with use_language(language_for(code)):
            assert_clear(page, *filling("offer", notices(sidebar)))
    page.set_viewport_size(PHONES["upright"])
    page.click("#chat-open")
    page.evaluate("showBanner('sidebar-message', 'Not sent')")
    assert page.locator("#sidebar-message").bounding_box()["y"] == 0  # clear of the keyboard


def test_on_the_players_turn(server, table, page, code):
    table.confirm(table.to_act, ["pass"])
    table.open(page, rival_of(table.to_act))
    page.add_style_tag(url=f"{server.url}/static/css/club-notice.css")
    assert_clear(page, *club_notice(code, match_id="x"))
    for id_, text in TOASTS.items():
        assert_clear(page, f"showBanner('{id_}', {text})", f"showBanner('{id_}', '')")
    table.request("POST", "/takeback", table.to_act, data={"seq": table.seq + 1})
    table.request("POST", "/chat", table.to_act, data={"text": "Please! " * 20})
    page.wait_for_selector("#chat-lines [data-theirs]")
    assert_clear(page)


def test_once_the_match_is_over(server, page, code):
    over = StoredMatch(server, house_match(), names=NAMES)
    over.request("POST", "/rematch", "blue", data={"seq": over.seq})
    over.open(page, "orange").add_style_tag(url=f"{server.url}/static/css/club-notice.css")
    assert_clear(page)
    page.set_viewport_size(PHONES["upright"])
    assert page.locator(".offer").bounding_box()["y"] == 0  # clear of the final count
    rating = {"shown": 1662, "provisional": True, "gain": 162}
    assert_clear(page, *club_notice(code, match_id=None, rating=rating))
