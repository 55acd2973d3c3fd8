// Plays #animation on the board: undoes its steps in the page, and then redoes them one by one.
// The board stays live throughout, and any tap or key brings it up to date at once.
(() => {
  const FLIGHT_MS = 650, STEP_MS = 1100, LETTER_MS = 32, MARKER_GAP_MS = 240, KEYS_KEPT = 80;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)"), keep = tabStorage("animation");
  const all = (selector, within = $("table")) => [...within.querySelectorAll(selector)];
  const listed = () => all("#animation > ol > li:not(.quiet)");
  // Both players at a shared screen watch a Seizure, so it is not counted again for the next.
  const keyOf = (step) => `${step.dataset.orange ? "both" : $("near-score").dataset.at} ${step.dataset.step} ${step.firstChild.textContent}`;
  const place = (at) => all("[data-at]:not(.district-region)").find((it) => it.dataset.at === at);
  const later = (work, ms) => timers.push(setTimeout(work, ms));
  let steps = [], timers = [], seen = keep().seen ?? [], caption, scene;

  // A region is swapped only when the server's version of it changes. So every change to the page goes
  // through `setClass`, `copied` or `temporary`, and `stop` takes it back.
  const oldClasses = new Map(), oldContents = new Map(), temporaries = [];

  function setClass(element, name, wanted = true) {
    if (!oldClasses.has(element)) oldClasses.set(element, element.getAttribute("class"));
    element.classList.toggle(name, wanted);
  }

  // The element, with copies of its contents that may be changed at will.
  function copied(element) {
    if (oldContents.has(element)) return element;
    oldContents.set(element, [...element.childNodes]);
    element.replaceChildren(...element.cloneNode(true).childNodes);
    return element;
  }

  function temporary(parent, element) {
    temporaries.push(element);
    return parent.appendChild(element);
  }

  function stop() {
    timers.splice(0).forEach(clearTimeout);
    temporaries.splice(0).forEach((it) => it.remove());
    oldContents.forEach((nodes, element) => element.replaceChildren(...nodes));
    oldClasses.forEach((names, element) => (names === null ? element.removeAttribute("class") : element.setAttribute("class", names)));
    oldContents.clear();
    oldClasses.clear();
    scene = null;
  }

  function markSeen(...keys) {
    seen = [...new Set([...seen, ...keys])].slice(-KEYS_KEPT);
    if (!cardsShown()) keep({ seen });
  }

  // A key holds its step's text, which may be secret. So at a new position only the keys of listed steps are kept.
  function forget() {
    if (cardsShown()) return;
    const { seq, seat } = $("table").dataset, at = `${seq} ${seat}`, stored = keep();
    const allowed = [...(stored.at === at ? stored.seen : []), ...listed().map(keyOf)];
    seen = seen.filter((key) => allowed.includes(key));
    keep({ at, seen });
  }

  const create = (tag, className) => Object.assign(document.createElement(tag), { className });

  function smallCard(kind) {
    const card = $("supply").querySelector(`.mini.k-${kind}`).cloneNode(true);
    card.querySelector(".count")?.remove();
    return card;
  }

  function put(kind, { where, worth }, more) {
    if (where.matches(".space")) return setClass(where, kind, more > 0);
    if (!where.matches(".side")) return;
    const strength = copied(where.querySelector(".strength b"));
    strength.textContent = +strength.textContent + more * worth;
    if (where.querySelector(".piles .pick")) return; // nothing that can be picked may move
    const piles = copied(where.querySelector(".piles")), had = piles.querySelector(`.k-${kind}`);
    const card = had ?? piles.appendChild(create("li", "")).appendChild(smallCard(kind));
    const badge = card.querySelector(".count") ?? card.appendChild(create("span", "count"));
    const count = (had ? +(badge.textContent.slice(1) || 1) : 0) + more;
    Object.assign(badge, { textContent: `×${count}`, hidden: count < 2 });
    card.parentElement.hidden = !count;
  }

  function middle(element) {
    const box = [element, $("supply-open")].map((it) => it.getBoundingClientRect()).find((it) => it.width);
    return `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
  }

  function ghost(face, frames, duration) {
    const wrapper = temporary($("move"), create("div", "ghost"));
    wrapper.append(face);
    wrapper.animate(frames, { duration, easing: "ease-in-out" }).onfinish = () => wrapper.remove();
  }

  function fly({ kind, start, end }) {
    const pile = ({ where }) => (where.matches(".side") && where.querySelector(`li:not([hidden]) .k-${kind}`)) || where;
    const face = kind === "orange" || kind === "blue" ? create("i", `seat ${kind}`) : smallCard(kind);
    const from = scene?.querySelector(`.${kind} .award`) ?? pile(start), leaves = end.where.id === "supply";
    const frames = { translate: [middle(from), middle(pile(end))], scale: [1, 1.6, leaves ? 0.6 : 1], opacity: [1, 1, leaves ? 0 : 1] };
    ghost(face, frames, FLIGHT_MS);
    put(kind, start, -1);
    later(() => {
      put(kind, end, 1);
      if (end.where.matches(".space")) setClass(end.where, "landed");
    }, FLIGHT_MS);
  }

  function flightsOf({ dataset }) {
    return (dataset.flights ?? "").split(";").filter(Boolean).map((flight) => {
      const [kind, from, was, to, becomes] = flight.split(",");
      return { kind, start: { where: place(from), worth: was }, end: { where: place(to), worth: becomes } };
    });
  }

  function light(id) {
    for (const it of all(".district-region")) {
      setClass(it, "lit", it.dataset.at === id);
      setClass(it, "dimmed", Boolean(id) && it.dataset.at !== id && !it.querySelector(".pick"));
    }
  }

  // For each seat, its score before the step and after.
  function scoresOf({ dataset }) {
    return ["orange", "blue"].map((seat) => [seat, ...dataset[seat].split(" ").map(Number)]);
  }

  function showScore(seat, score, rising = false) {
    for (const number of all(`.influence.${seat} p b, .board > .scene .score.${seat}`)) {
      copied(number).textContent = score;
      setClass(number, "rising", rising);
    }
  }

  // A Seizure's scene is in the first of its steps, and stays up through the rest.
  function showScene(step) {
    let first = step;
    while (!first.querySelector(".scene")) first = first.previousElementSibling;
    const wanted = first.querySelector(".scene");
    if (scene?.dataset.number !== wanted.dataset.number) {
      const fresh = wanted.cloneNode(true);
      fresh.classList.toggle("opening", !scene);
      for (const pile of all("[data-pile]", fresh)) {
        const [kind, count] = pile.dataset.pile.split(" "), card = smallCard(kind);
        if (count > 1) card.appendChild(create("span", "count")).textContent = `×${count}`;
        pile.prepend(card);
      }
      scene?.remove();
      scene = temporary($("move").querySelector(".board"), fresh);
    }
    for (const [seat, before] of scoresOf(step)) showScore(seat, before);
    light(step.matches(".night") ? "" : scene.dataset.district);
  }

  // Each of these two plays a step of the finale, and returns how long it takes.
  function countSides() {
    const OPENING_MS = 550, PILE_MS = 400, VERDICT_MS = 1400;
    const sides = all(".tally", scene), most = Math.max(...sides.map((it) => all("[data-pile]", it).length));
    emit("sound", "seizure");
    scene.classList.add("counting");
    for (const side of sides) {
      const total = side.querySelector(".total");
      total.textContent = 0;
      all("[data-pile]", side).forEach((pile, at) => later(() => {
        pile.classList.add("counted");
        total.textContent = +total.textContent + +pile.lastChild.textContent;
        total.animate({ scale: [1.45, 1] }, 250);
      }, OPENING_MS + at * PILE_MS));
    }
    const counted = OPENING_MS + most * PILE_MS + 200;
    later(() => scene.classList.remove("counting"), counted);
    return counted + VERDICT_MS;
  }

  function runUpScores(step) {
    const POINT_MS = 130, REST_MS = 550, flights = flightsOf(step), words = step.dataset.caption;
    flights.forEach((flight, at) => later(() => fly(flight), at * MARKER_GAP_MS));
    if (words) {
      Object.assign(scene.querySelector(".verdict"), { textContent: words, className: "verdict" });
      scene.querySelector(".title small").textContent = step.dataset.title;
    }
    let ms = Math.max(FLIGHT_MS + flights.length * MARKER_GAP_MS, words.length * LETTER_MS);
    for (const [seat, before, after] of scoresOf(step)) {
      for (let gain = 1; gain <= after - before; gain++) later(() => showScore(seat, before + gain, true), FLIGHT_MS + (gain - 1) * POINT_MS);
      ms = Math.max(ms, FLIGHT_MS + (after - before) * POINT_MS);
    }
    return ms + REST_MS;
  }

  function actOut(step) {
    const card = step.querySelector(".card"), text = step.firstChild.textContent;
    const ms = Math.max(STEP_MS, text.length * LETTER_MS) + (card ? 200 : 0);
    if (scene) setClass($("move"), "finale", false);
    scene?.remove();
    scene = null;
    Object.assign(caption, { className: `caption ${step.className}`, textContent: text, hidden: false });
    light(step.dataset.district);
    if (card) {
      const turn = (degrees, offset) => ({ translate: middle($("city")), rotate: `y ${degrees}deg`, offset });
      ghost(card.cloneNode(true), [turn(90, 0), turn(0, 0.3), turn(0, 0.85), turn(-90, 1)], ms);
    }
    flightsOf(step).forEach(fly);
    return ms;
  }

  function next() {
    const step = steps.shift();
    if (!step) return stop();
    markSeen(keyOf(step));
    if (!step.dataset.orange) return later(next, actOut(step));
    caption.hidden = true;
    showScene(step);
    later(next, step.matches(".seizure") ? countSides() : runUpScores(step));
  }

  function play(chosen) {
    stop();
    steps = chosen;
    for (const { kind, start, end } of steps.flatMap(flightsOf).reverse()) {
      put(kind, end, -1);
      put(kind, start, 1);
    }
    const finale = steps.find((it) => it.dataset.orange);
    for (const [seat, before] of finale ? scoresOf(finale) : []) showScore(seat, before);
    setClass($("move"), "animating");
    setClass($("move"), "finale", Boolean(finale));
    caption = temporary($("animation"), create("p", "caption"));
    next();
  }

  function begin() {
    forget();
    if ($("recap")) $("recap").open = keep().recap !== $("recap").dataset.key;
    const from = listed().findIndex((step) => !seen.includes(keyOf(step)));
    if (from < 0 || document.hidden) return;
    const unseen = listed().slice(from).filter((it) => !(it.matches(".seizure") && seen.includes(keyOf(it))));
    if (!reducedMotion.matches) return play(unseen);
    markSeen(...unseen.map(keyOf));
    if (unseen.some((it) => it.matches(".seizure"))) emit("sound", "seizure");
  }

  function skip(event) {
    const again = event.type === "click" && event.target.closest("#animate-again") && !reducedMotion.matches;
    if ($("move").matches(".animating") && !again) {
      // A tap on the city is meant only to skip, and so is any tap while the finale or its summary is to be seen.
      const onlySkips = $("recap")?.open || $("move").matches(".finale") ? "#move" : ".peek";
      if (event.type === "click" && event.target.closest(onlySkips)) event.preventDefault();
      markSeen(...steps.map(keyOf));
      stop();
    } else if ($("recap")?.open && event.type === "click") {
      keep({ recap: $("recap").dataset.key });
      setTimeout(() => $("recap") && ($("recap").open = false));
    }
    if (!again) return;
    event.preventDefault();
    play(listed());
  }

  on("table:leaving", stop);
  on("table:updated", begin);
  on("visibilitychange", () => (document.hidden ? stop() : begin()));
  for (const name of ["click", "keydown"]) addEventListener(name, skip, true);
  begin();
})();
