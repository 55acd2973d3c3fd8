"""Playing at the table in a browser, and starting a match from a chosen position."""

import asyncio
import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache
from html import unescape

from hemloch.engine import SEATS, BySeat, Playthrough, setup_of
from hemloch.formats.shipped import shipped_cards
from hemloch.model.credentials import BOTH, Caller, CredentialKind
from hemloch.runtime.context import open_runtime
from hemloch.runtime.ids import new_secret
from hemloch.services.matches import seating
from hemloch.settings import Settings
from hemloch.views.table.form import Position, form_view
from hemloch.views.table.screen import MatchToolsRegion
from hemloch.views.table.table import NO_DRAFT, Draft, table_view
from hemloch.web.http.dependencies import PLAYER_COOKIE
from hemloch.web.rendering.table import whole_table
from hemloch.wording.language import current_language
from hemloch.wording.narration import narrate
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import random_match
from tests.support.server import ADMIN_TOKEN

NAMES = BySeat("Orange", "Blue")
WAIT_FOR_ANSWER = """() => new Promise((done) => {
  const check = () => document.body.matches(".sending") || done();
  new MutationObserver(check).observe(document.body, { attributes: true });
  check();
})"""
# Some part of the button must be on top, as a person needs. A card in a fan shows only its left
# edge, and a District has cards and labels lying on it.
_CLICK = f"""([selector, chance]) => {{
  const all = document.querySelectorAll(selector), button = all[Math.floor(chance * all.length)];
  const onTop = () => {{
    const box = button.getBoundingClientRect();
    const columns = [8, box.width / 2, box.width - 8], rows = [12, box.height / 2, box.height - 12];
    const at = (x, y) => document.elementFromPoint(box.left + x, box.top + y);
    return columns.some((x) => rows.some((y) => button.contains(at(x, y))));
  }};
  if (!onTop()) button.scrollIntoView({{ block: "start", behavior: "instant" }});
  if (!onTop()) throw `covered: ${{button.outerHTML}}`;
  button.click();
  return window.htmx && ({WAIT_FOR_ANSWER})();
}}"""


@cache
def house_match(seed=0, backs=(), cards="house-1"):
    """A whole random match of a house set, with Agendas."""
    return random_match(setup_of(shipped_cards(cards), backs, agendas=True), seed)


def decisions(match):
    """Each decision of a seat, as (the match when that move began, the move's steps so far)."""
    play = began = Playthrough.of(match.state.setup)
    for step in match.steps:
        if play.actors[-1:] != (play.to_act,):
            began = play
        if play.to_act in SEATS:
            yield began, play.steps[len(began.steps) :]
        play = play.after([step])


def first_decision(do, backs=(), night=1):
    """The first of `decisions` in the house matches that asks for `do`, on that Night or later."""
    for seed in range(50):
        for began, steps in decisions(house_match(seed, backs)):
            state = began.after(steps).state
            if state.pending[0].do == do and len(state.nights) >= night:
                return began, steps
    raise AssertionError(f"no match asks for {do}")


def secret_lines(play):
    """The lines of the log that name a card or an Agenda which only its own seat may see."""
    public, whole = (narrate(play, Viewer.of(NAMES, None, sees, True)) for sees in ((), SEATS))
    lines = {it.text for it in whole} - {it.text for it in public}
    assert len(lines) == 4
    return lines


def last_move(match):
    """The match before its last move, and that move."""
    began, _ = list(decisions(match))[-1]
    return began, match.steps[len(began.steps) :]


def form_of(play, viewer, draft=NO_DRAFT, curtain="", message=""):
    """The regions of `#table`, as the server would make them."""
    view, address = table_view(play, viewer, draft), "/m/" + "x" * 12
    position = Position(99, viewer.seat, "playing", "yours")
    fields = ("seq", "99"), *[("show", "1")] * (curtain == "open")
    tools = MatchToolsRegion("page-tools", curtain, hints=bool(curtain or viewer.level))
    return form_view(view, position, address, f"{address}/move", fields, tools, message)


def table_html(*given):
    return str(whole_table(form_of(*given)))


def versions(html):
    """Each region's version, by its id. The sheets' are left out, as a page does."""
    return dict(re.findall(r'id="(?!explain-)([\w-]+)" data-region="(\w+)"', html))


def buttons(html, field):
    return {unescape(v) for v in re.findall(rf'<button[^>]* name="{field}" value="([^"]*)"', html)}


def every_table(match, viewer_for, curtain=""):
    """At each decision of the match: with each first pick held, and with the move complete."""
    for began, steps in decisions(match):
        viewer, holds, tried = viewer_for(began.to_act), {""}, set()
        while holds - tried:
            tried.add(held := min(holds - tried))
            yield (html := table_html(began, viewer, Draft(steps, held), curtain))
            holds |= buttons(html, "hold")
        at = len(began.steps) + len(steps)
        if match.actors[at + 1 : at + 2] != (began.to_act,):
            yield table_html(began, viewer, Draft((*steps, match.steps[at])), curtain)


class StoredMatch:
    """A match written to the server's database at `play`, with a player cookie for each seat."""

    def __init__(self, server, play, mode="remote", names=NAMES):
        self.server, self.to_act = server, play.to_act
        self.secrets = {seat: new_secret() for seat in (SEATS if mode == "remote" else [BOTH])}
        # Playwright keeps an event loop running in this thread.
        with ThreadPoolExecutor(1) as thread:
            match = thread.submit(asyncio.run, self._write(play, mode, names)).result()
        self.id, self.seq, self.path = match.id, match.seq, f"/m/{match.id}"

    async def _write(self, play, mode, names):
        setup = play.state.setup
        change = seating.set_up(
            seating.NewMatch(
                mode, names["orange"], setup.cards, setup.backs, setup.agendas,
                rival=names["blue"], steps=play.steps,
            )
        )  # fmt: skip
        if mode == "remote":
            seating.begin(change, names["blue"], "random", play.steps)
        for seat, secret in self.secrets.items():
            change.grant(Caller.from_secret(CredentialKind.BROWSER, secret), seat)
        async with open_runtime(Settings(self.server.database_url, ADMIN_TOKEN), True) as runtime:
            return await runtime.matches.commit(change)

    def _secret(self, seat):
        return self.secrets.get(BOTH) or self.secrets[seat]

    def request(self, method, route, seat, live=False, showing="", **sent):
        """As that seat's browser, or with None a spectator's. `live` asks as the script does, and
        `showing` is the HTML of the page that asks.
        """
        headers = {"Cookie": f"{PLAYER_COOKIE}={self._secret(seat)}"} if seat else {}
        headers |= {"HX-Request": "true"} if live else {}
        headers |= {"Hemloch-Regions": " ".join(versions(showing).values())} if showing else {}
        headers["Accept-Language"] = current_language().code
        return self.server.http.request(method, self.path + route, headers=headers, **sent)

    def pick(self, seat, live=False, **fields):
        return self.request("GET", "", seat, live, params={"seq": self.seq, **fields})

    def confirm(self, seat, steps, live=False, **fields):
        data = {"seq": self.seq, "steps": ",".join(steps), **fields}
        return self.request("POST", "/move", seat, live, data=data)

    def open(self, page, seat, steps=(), **fields):
        if seat:
            cookie = {"name": PLAYER_COOKIE, "value": self._secret(seat), "url": self.server.url}
            page.context.add_cookies([cookie])
        asked = {"seq": self.seq, "steps": ",".join(steps), **fields} if steps or fields else {}
        page.goto(str(self.server.http.build_request("GET", self.path, params=asked).url))
        return page


class Player:
    """Makes random moves on a match's page, through the buttons that a person would use."""

    def __init__(self, page, seed=0):
        self.page, self.random = page, random.Random(seed)

    @property
    def seq(self):
        return int(self.page.get_attribute("#table", "data-seq"))

    @property
    def turn(self):
        return self.page.get_attribute("#table", "data-turn")

    def press(self, button):
        """Click, and wait for the answer to be shown."""
        button.click()
        self.page.wait_for_selector("body:not(.sending)", state="attached")

    def catch_up(self, seq):
        self.page.wait_for_selector(f'#table[data-seq="{seq}"]', state="attached")

    def pick(self):
        self._click("#move .pick:not(.held, .held > *)")

    def draft(self):
        while self.page.evaluate("document.querySelector('#confirm').disabled"):
            self.pick()

    def move(self):
        self.draft()
        self._click("#confirm")

    def _click(self, selector):
        """Click a random match, at a third of the cost of a locator's click."""
        self.page.wait_for_load_state()
        live = self.page.evaluate("Boolean(window.htmx)")
        with nullcontext() if live else self.page.expect_navigation():
            self.page.evaluate(_CLICK, [selector, self.random.random()])
