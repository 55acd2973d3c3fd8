// Moves between the positions of a study without a reload. Each is a page of its own on the server.
(() => {
  const REST_MS = 250, POLL_MS = 1000, AUTO_ASK = "hemloch-study-auto-ask";
  const slider = $("slider"), steps = new Map(), position = () => $("move").dataset;
  const stops = () => position().stops.split(" ").map(Number);
  let wanted, wantedAt = +position().at, moving = false, asking = false, resting, renaming;

  const moves = {
    first: () => stops()[0],
    back: () => ("held" in position() && !moving ? wantedAt : stops().findLast((it) => it < wantedAt) ?? wantedAt),
    forward: () => stops().find((it) => it > wantedAt) ?? wantedAt,
    last: () => stops().at(-1),
  };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
  const addressOf = (at) => position().address.replace(/\d+/, at);
  const swap = (text, id, selectOOB) => htmx.swap({ text, target: $(id), select: `#${id}`, selectOOB, sourceElement: $("move") });

  async function load(address, headers = { "HX-Request": "true" }) {
    const answer = await fetch(address, { headers, signal: AbortSignal.timeout(15000) });
    return { ok: answer.ok, refused: answer.status < 500 || answer.headers.has("hx-redirect"), text: await answer.text() };
  }

  async function loadStep(address) {
    const page = steps.get(address) ?? (await load(address));
    if (page.ok) steps.set(address, page);
    return page;
  }

  // One request at a time, and then the latest wanted, so a held key or a dragged slider builds no queue.
  async function go(address, kind) {
    wanted = { address, kind };
    if (moving) return;
    clearTimeout(resting);
    document.body.classList.toggle("sending", (moving = true));
    for (let asked; asked !== wanted; ) {
      asked = wanted;
      if (asked.kind !== "step") steps.clear();
      const page = await (asked.kind === "step" ? loadStep : load)(asked.address).catch(() => ({}));
      // A refusal has a page of its own, as has a match that has ended meanwhile.
      if (page.refused && !page.text.includes('id="move"')) location.assign(asked.address);
      else if (page.ok) await draw(page.text, asked.kind);
      else $("failure").textContent = $("failure").dataset.text;
    }
    document.body.classList.toggle("sending", (moving = false));
    slider.max = stops().at(-1);
    slider.value = wantedAt = +position().at;
    settle();
  }

  async function draw(text, kind) {
    const before = position().address, picking = document.activeElement.matches(".pick");
    await swap(text, "table", "[data-part]:outerMorph");
    const { address, at, branch } = position();
    // Safari throws if the address changes too often, as it would under a held key.
    clearTimeout(renaming);
    if (kind === "jump" && address !== before) {
      history.replaceState(null, "", before);
      history.pushState(null, "", address);
    } else renaming = setTimeout(() => history.replaceState(null, "", address), 120);
    $("language").elements.back.value = location.pathname + address;
    if (picking || (kind === "jump" && document.activeElement === document.body)) {
      (document.querySelector(".tray:not(.holding-one) .pick") ?? document.querySelector(".board .pick") ?? $("prompt")).focus({ preventScroll: true });
    }
    for (const it of document.querySelectorAll(".cursor")) it.setAttribute("d", `M${Math.min(at, branch)} 0V100`);
    for (const it of document.querySelectorAll(".mistakes a")) it.ariaCurrent = it.search === address || null;
    showCurrentLine();
  }

  function showCurrentLine() {
    const line = $("log").querySelector(".now");
    if (line) $("log").scrollTop += line.getBoundingClientRect().top - $("log").getBoundingClientRect().top - $("log").clientHeight / 3;
  }

  function settle() {
    loadStep(addressOf(moves.forward())).catch(() => {});
    if (!$("ask") || !$("auto-ask").checked) return;
    $("ask").textContent = $("ask").dataset.busy;
    resting = setTimeout(ask, REST_MS);
  }

  // The computer gets one question at a time, and only about a position where the board has come to rest.
  async function ask() {
    if (asking || !$("ask")) return;
    const { address } = position();
    asking = true;
    $("ask").textContent = $("ask").dataset.busy;
    const page = await load($("ask").href).catch(() => ({}));
    asking = false;
    if (moving) return;
    if (address !== position().address) return $("auto-ask").checked && ask();
    if (page.ok) steps.set(address, page);
    if (page.text?.includes('id="advice"')) await swap(page.text, "advice", "#advice-open:outerMorph");
    else $("ask").textContent = $("failure").dataset.text;
  }

  async function followReview() {
    const page = await load(location.href, {}).catch(() => ({}));
    if (page.ok) await swap(page.text, "review", "#review-open:outerMorph");
    if ("working" in $("review").dataset) return setTimeout(followReview, POLL_MS);
    // Whoever has only waited is taken to the costliest mistake, and the kept pages lack the verdicts.
    if (!moving && !("held" in position())) go(location.href, "again");
  }

  const step = (at) => go(addressOf((slider.value = wantedAt = at)), "step");

  on("click", (event) => {
    const link = event.target.closest("a[href^='?']");
    if (!link || hasModifierKey(event)) return;
    event.preventDefault();
    if (link.id === "ask") return ask();
    if (link.id in moves) return step(moves[link.id]());
    if (link.id === "turn") return location.replace(link.href);
    emit("drawers:close");
    go(link.getAttribute("href"), "jump");
  });
  on("submit", (event) => {
    const { target: form, submitter } = event;
    if (!["move", "seek"].includes(form.id)) return;
    event.preventDefault();
    emit("drawers:close");
    if (form.id === "seek") step(+submitter.value);
    else if (!moving) go(`${position().address}&${new URLSearchParams({ [submitter.name]: submitter.value })}`, "jump");
  });
  on("keydown", (event) => {
    if (event.key === "Escape") emit("drawers:close");
    if (!(event.key in keys) || hasModifierKey(event) || event.target.closest(".sheet")) return;
    event.preventDefault();
    step(moves[keys[event.key]]());
  });
  slider.addEventListener("input", () => step(stops().find((it) => it >= slider.value)));
  $("log-drawer").addEventListener("toggle", showCurrentLine);
  $("log-tab")?.addEventListener("change", showCurrentLine);
  addEventListener("popstate", () => go(location.href, "again"));

  // A running match goes on: the page learns of its new moves and takebacks, and keeps its position if it can.
  onSwap("to-table", ({ dataset: fresh }) => {
    const changed = fresh.entries && fresh.entries !== $("to-table").dataset.entries, { yourTurn } = $("following").dataset;
    return () => {
      document.title = ("yourTurn" in fresh ? yourTurn : "") + document.title.replace(yourTurn, "");
      emit("sidebar:updated");
      if (changed) go(moving ? wanted.address : position().address, "again");
    };
  });

  if ($("auto-ask")) {
    $("auto-ask").parentElement.hidden = false;
    try {
      $("auto-ask").checked = localStorage.getItem(AUTO_ASK) !== "false";
      $("auto-ask").addEventListener("change", ({ target }) => localStorage.setItem(AUTO_ASK, target.checked));
    } catch {} // without storage the choice lasts as long as the page
    $("auto-ask").addEventListener("change", settle);
  }
  if ($("review")?.matches("[data-working]")) setTimeout(followReview, POLL_MS);
  showCurrentLine();
  settle();
})();
