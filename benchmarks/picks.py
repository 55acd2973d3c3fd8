"""How soon a pick shows its result in Chromium, over a slow link: `python -m benchmarks.picks`.

It plays hot-seat, picking at random and undoing one pick in eight. Half of the moves are made with
the cards shown. With `--beside`, another checkout's server plays in turn with this one.
"""

import argparse
import random
import shutil
import statistics
from contextlib import ExitStack
from pathlib import Path
from typing import Final

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.load.process import hemloch

ROUND_TRIP_MS: Final = 150
PAUSE_MS: Final = 500

# From the click until the frame that shows the new table has been drawn.
_TIMED: Final = """([selector, chance]) => new Promise((done, fail) => {
  const all = document.querySelectorAll(selector), began = performance.now();
  const stop = () => done(performance.now() - began);
  const drawn = () => requestAnimationFrame(() => setTimeout(stop));
  document.addEventListener("table:updated", drawn, { once: true });
  setTimeout(fail, 10_000, `${selector} brought no new table`);
  all[Math.floor(chance * all.length)].click();
})"""


class Table:
    """A page on a phone's screen, and the time that each of its picks took."""

    def __init__(self, browser: Browser, url: str, slower: int) -> None:
        self._page: Page = browser.new_page(viewport={"width": 390, "height": 664})
        self._url, self._rng = url, random.Random(0)
        self.times: list[float] = []
        self._slower = slower
        self._tools = tools = self._page.context.new_cdp_session(self._page)
        link = {"latency": ROUND_TRIP_MS, "downloadThroughput": -1, "uploadThroughput": -1}
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, **link})

    def move(self, show_cards: bool) -> None:
        if not self._page.locator("#curtain").count():
            self._page.goto(self._url)
            self._page.get_by_role("button", name="Play on this screen").click()
            self._page.wait_for_selector("#table")
            self._page.wait_for_load_state()
        # Slowing a page keeps a core busy, so only the one that is moving is slowed.
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": self._slower})
        if show_cards:
            self._press("#curtain")
        while self._page.is_disabled("#confirm"):
            self.times.append(self._press(".pick"))
            if self._rng.random() < 1 / 8 and self._page.is_enabled("#undo"):
                self.times.append(self._press("#undo"))
        self._press("#confirm")
        self._page.keyboard.press("Shift")  # an animation would slow the other table
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def _press(self, selector: str) -> float:
        self._page.wait_for_timeout(PAUSE_MS)
        if self._page.locator("#recap[open], #move.finale").count():
            self._page.keyboard.press("Shift")  # a first tap would only skip a Week's animation
        return float(self._page.evaluate(_TIMED, [selector, self._rng.random()]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=60)
    parser.add_argument("--slower", type=int, default=1, help="times to slow the browser's CPU")
    parser.add_argument("--beside", type=Path, help="another checkout to compare with")
    given = parser.parse_args()
    with ExitStack() as stack:
        servers = {"this checkout": stack.enter_context(hemloch())}
        if given.beside:
            source = str(given.beside.resolve() / "app")
            servers[str(given.beside)] = stack.enter_context(hemloch(PYTHONPATH=source))
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"))
        tables = {name: Table(browser, it.url, given.slower) for name, it in servers.items()}
        for number in range(given.moves):
            for table in tables.values():
                table.move(show_cards=number % 4 < 2)
    for name, table in tables.items():
        times = table.times
        quick = sum(time < ROUND_TRIP_MS for time in times) / len(times)
        print(
            f"{name}: {len(times)} picks, median {statistics.median(times):.0f} ms, "
            f"worst {max(times):.0f} ms; {quick:.0%} beat the round trip of {ROUND_TRIP_MS} ms"
        )


if __name__ == "__main__":
    main()
