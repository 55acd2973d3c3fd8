"""What a phone's screen must show of a table, measured in the browser."""

PHONES = {
    "upright": {"width": 390, "height": 664},
    "small": {"width": 375, "height": 628},
    "sideways": {"width": 800, "height": 352},
}
NARROW = {"width": 320, "height": 480}
ZOOMED = {"width": 640, "height": 360}
"""A 1280 px window at 200%."""

# Returns what is wrong. With `scrolls` the page may be taller than the screen.
FIND_LAYOUT_FAULTS = """(scrolls) => {
  const page = document.documentElement, faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const told = (element) => element.getAttribute("value") ?? element.className ?? element.id;
  if (page.scrollWidth > innerWidth) faults.push(`${page.scrollWidth - innerWidth} px too wide`);
  const tall = page.scrollHeight;
  if (!scrolls && tall > innerHeight + 0.5) faults.push(`${tall - innerHeight | 0} px too tall`);
  for (const it of all(".side .strength b, .spaces, .track h2, .stake, .influence p b, #prompt")) {
    const { left, right, width } = it.getBoundingClientRect();
    if (!width || left < 0 || right > innerWidth) faults.push(`${told(it)} is not shown`);
  }
  for (const it of all(".pick, .tools .button, .brand, .opener")) {
    if (scrolls) it.scrollIntoView({ block: "center" });
    const { x, y, width, height } = it.getBoundingClientRect();
    if (Math.min(width, height) < 24) faults.push(`${told(it)} is ${width} by ${height} px`);
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
    const mayWait = it.closest(".settles") || (it.matches(".opener") && onTop?.closest(".asked"));
    if (!it.contains(onTop) && !mayWait) faults.push(`${told(it)} is covered`);
  }
  return faults;
}"""
# Draws each table in turn. It returns the faults, the shorter side of each pick, and where the
# Districts and their names lie on the page.
MEASURE_TABLES = f"""([tables, scrolls]) => tables.map((html) => {{
  document.getElementById("table").outerHTML = html;
  const picks = [...document.querySelectorAll(".pick")];
  const sizes = picks.map((it) => Math.min(it.offsetWidth, it.offsetHeight));
  const boxes = [...document.querySelectorAll(".district-region, #city h3")]
    .map((it) => it.getBoundingClientRect());
  const city = boxes.flatMap((it) => [it.x, it.y + scrollY, it.width, it.height]);
  return {{ faults: ({FIND_LAYOUT_FAULTS})(scrolls), sizes, city: city.map(Math.round).join() }};
}})"""


def assert_on_one_screen(page):
    """At each phone's size, and with nothing covered where there is less room still."""
    before = page.viewport_size
    for size in (*PHONES.values(), NARROW, ZOOMED):
        page.set_viewport_size(size)
        page.evaluate("document.fonts.ready.then(() => scrollTo(0, 0))")
        assert page.evaluate(FIND_LAYOUT_FAULTS, size not in PHONES.values()) == [], size
    page.set_viewport_size(before)
