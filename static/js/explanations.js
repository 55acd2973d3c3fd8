// Brings a sheet up to date as it opens, lights the entry that explains the very thing that was tapped,
// and puts a newcomer's welcome away.
(() => {
  const SLACK_PX = 3, PATIENCE_MS = 1500;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  let outdated = false, asking;

  // No pick or move brings the sheets' words, since they are seldom read. A whole table has them.
  async function refresh() {
    asking?.abort();
    const { signal } = (asking = new AbortController()), form = document.getElementById("move");
    try {
      const answer = await fetch(`${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`, { signal, headers: { "HX-Request": "true" } });
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      if (!answer.ok) return;
      for (const fresh of all(".explanation [data-region]", page)) document.getElementById(fresh.id).replaceWith(fresh);
      outdated = false;
    } catch {
      // The sheet still has the rules, and its next opening asks again.
    }
  }

  async function showWhenCurrent(sheet) {
    sheet.setAttribute("aria-busy", "true");
    await Promise.race([refresh(), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
    sheet.removeAttribute("aria-busy");
  }

  // An open sheet keeps its words until the new ones come, unless they are a hot-seat player's or another seat's.
  let seat = document.getElementById("table")?.dataset.seat;
  document.addEventListener("table:swapped", () => {
    const before = seat, reading = document.querySelector(".explanation:is(:popover-open, .open)");
    seat = document.getElementById("table").dataset.seat;
    asking?.abort();
    outdated = true;
    if (!reading || seat !== before || seat === "both") {
      for (const region of all(".explanation [data-region]:not([data-region=''])")) {
        region.replaceChildren();
        region.dataset.region = "";
      }
    }
    if (reading) refresh();
  });

  // Whether the entry explains what lay under the tap.
  function explainer({ clientX: x, clientY: y }, opener) {
    const around = opener.closest(".district-region, li, .supply, .board");
    const tapped = (element) => {
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      return width && Math.max(left - x, x - right, top - y, y - bottom) <= SLACK_PX;
    };
    return ({ dataset }) => around.matches(dataset.explains) || all(dataset.explains, around).some(tapped);
  }

  async function open(event, opener) {
    const explains = opener.matches(".peek") && event.detail ? explainer(event, opener) : () => false;
    const entryIn = (sheet) => all("[data-explains]", sheet).find(explains);
    let sheet = document.getElementById(opener.getAttribute("popovertarget"));
    // A Minion in a District has its entry in another sheet than the District's.
    const cards = document.getElementById("about-cards");
    if (sheet !== cards && sheet.showPopover && entryIn(cards)) {
      event.preventDefault();
      (sheet = cards).showPopover();
    }
    if (outdated && sheet !== cards) await showWhenCurrent(sheet);
    const entry = entryIn(sheet);
    entry?.classList.add("tapped");
    requestAnimationFrame(() => entry?.scrollIntoView({ block: "nearest" }));
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button || event.defaultPrevented) return;
    if (button.matches("[popovertarget]")) all(".explained.tapped").forEach((it) => it.classList.remove("tapped"));
    if (button.matches(".peek, .more-sheets button")) open(event, button);
    if (button.matches(".pick, #confirm, .welcome button")) document.body.classList.remove("newcomer");
    if (button.matches(".welcome button")) {
      event.preventDefault();
      document.getElementById("prompt").focus({ preventScroll: true });
    }
  });
})();
