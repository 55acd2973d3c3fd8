"""The player's and the club's pages fit the narrowest phone, with long names and played matches."""

import pytest

from hemloch.engine import SEATS
from hemloch.runtime.ids import new_id
from tests.support.api import ApiMatch, bearer
from tests.support.catalogues import TRANSLATED
from tests.support.layout import NARROW
from tests.support.players import PASSWORD, register

# What reaches past the screen or its panel, or spills out of its button. A crosstable scrolls.
FIND_OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll("main *")]
  .filter((it) => {
    if (!it.offsetWidth || it.closest(".sr, #crosstable")) return false;
    const edge = it.parentElement?.closest(".panel")?.getBoundingClientRect().right ?? innerWidth;
    const spills = it.matches("html, .button, .badge") && it.scrollWidth > it.clientWidth + 1;
    return spills || it.getBoundingClientRect().right > edge + 0.5;
  })
  .map((it) => `${it.tagName}.${it.className}: ${it.textContent.trim().slice(0, 30)}`)"""


@pytest.fixture(scope="module")
def club(shared_servers):
    """Who runs a rated league in which one match is over, and its and its players' pages."""
    server = shared_servers("sqlite")
    names = [(stem + new_id()).rjust(40, "W") for stem in ("", "Freifrau von Wolkenstein ", "", "")]
    tokens = {name: register(server, name).json()["token"] for name in names}

    def post(path, who, **body):
        answer = server.http.post(f"/api/v1{path}", json=body, headers=bearer(tokens[who]))
        return answer.raise_for_status().json()

    asked = {"name": "Donaudampfschifffahrtsgesellschaftsliga", "format": "round-robin"}
    league = post("/leagues", names[0], **asked, rated=True, public=True)
    path = f"/leagues/{league['id']}"
    for name in names:
        post(f"{path}/join", name, invite=league["invite"])
    pairings = post(f"{path}/start", names[0])["rounds"][0]
    pairing = next(it for it in pairings if names[0] in (it["orange"], it["blue"]))
    seats = {seat: tokens[pairing[seat]] for seat in SEATS}
    match = ApiMatch.stored(server, pairing["match"], seats, None)
    match.start_clocks()
    match.post("/resign", "blue").raise_for_status()
    profiles = [f"/players/{name}" for name in names]
    report = f"/m/{pairing['match']}/report"
    return names[0], [*profiles, path, f"{path}/cancel", f"{path}/leave", report]


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_page_fits(server, club, new_page, code):
    name, paths = club
    page = new_page(viewport=NARROW, locale=code)
    page.request.get(f"{server.url}/about")
    page.request.post(f"{server.url}/sign-in", form={"name": name, "password": PASSWORD})
    own = ("/me", "/me/progress", "/me/account", "/me/delete", "/me/link")
    shared = ("/", "/club", "/leaderboard", "/leagues", "/leagues/new", "/tables?status=playing")
    faults = {}
    for path in (*paths, *own, *shared):
        assert page.goto(server.url + path).ok, path
        page.evaluate("document.fonts.ready.then(() => 0)")
        # A regular's figures, which would take a thousand matches to earn.
        page.locator(".figures > :not(.chief) dd").evaluate_all(
            "(all) => all.forEach((it) => (it.textContent = 1888))"
        )
        faults[path] = page.evaluate(FIND_OVERFLOW)
    assert {path: found for path, found in faults.items() if found} == {}
