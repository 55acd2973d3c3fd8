// Plays #animation on the board: undoes its steps in the page, and then redoes them one by one.
// The board stays live throughout, and any tap or key brings it up to date at once.
(() => {
  const FLIGHT_MS = 650, STEP_MS = 1100, LETTER_MS = 32, KEYS_KEPT = 80;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)"), keep = tabStorage("animation");
  const all = (selector, within = $("table")) => [...within.querySelectorAll(selector)];
  const keyOf = (step) => `${$("near").dataset.at} ${step.dataset.step} ${step.firstChild.textContent}`;
  const district = (id) => all(".district-region").find((it) => it.dataset.at === id);
  let pending = [], steps = [], timers = [], seen = keep().seen ?? [];

  function markSeen(...keys) {
    seen = [...new Set([...seen, ...keys])].slice(-KEYS_KEPT);
    if (!cardsShown()) keep({ seen });
  }

  // A key holds its step's text, which may be secret. So at a new position only the keys of listed steps are kept.
  function forget() {
    if (cardsShown()) return;
    const { seq, seat } = $("table").dataset, at = `${seq} ${seat}`, stored = keep();
    const allowed = [...(stored.at === at ? stored.seen : []), ...all("#animation li").map(keyOf)];
    seen = seen.filter((key) => allowed.includes(key));
    keep({ at, seen });
  }

  function place(at) {
    return all("[data-at]:not(.district-region)").find((it) => it.dataset.at === at);
  }

  function smallCard(kind) {
    const card = $("supply").querySelector(`.mini.k-${kind}`).cloneNode(true);
    card.querySelector(".count")?.remove();
    return card;
  }

  const added = (parent, tag, className) => parent.appendChild(Object.assign(document.createElement(tag), { className }));

  function put(kind, { where, worth }, more) {
    if (where.matches(".space")) return where.classList.toggle(kind, more > 0);
    if (!where.matches(".side")) return;
    const strength = where.querySelector(".strength b"), piles = where.querySelector(".piles");
    strength.textContent = +strength.textContent + more * worth;
    if (piles.querySelector(".pick")) return; // nothing that can be picked may move
    const had = piles.querySelector(`.k-${kind}`), card = had ?? added(piles, "li", "").appendChild(smallCard(kind));
    const badge = card.querySelector(".count") ?? added(card, "span", "count");
    const count = (had ? +(badge.textContent.slice(1) || 1) : 0) + more;
    Object.assign(badge, { textContent: `×${count}`, hidden: count < 2 });
    card.parentElement.hidden = !count;
  }

  function middle(element) {
    const box = [element, $("supply-open")].map((it) => it.getBoundingClientRect()).find((it) => it.width);
    return `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
  }

  function ghost(face, frames, duration) {
    const wrapper = added($("move"), "div", "ghost");
    wrapper.append(face);
    wrapper.animate(frames, { duration, easing: "ease-in-out" }).onfinish = () => wrapper.remove();
  }

  function fly({ kind, start, end }) {
    const pile = ({ where }) => (where.matches(".side") && where.querySelector(`li:not([hidden]) .k-${kind}`)) || where;
    const face = kind === "orange" || kind === "blue" ? added($("move"), "i", `seat ${kind}`) : smallCard(kind);
    const leaves = end.where.id === "supply";
    const frames = { translate: [middle(pile(start)), middle(pile(end))], scale: [1, 1.6, leaves ? 0.6 : 1], opacity: [1, 1, leaves ? 0 : 1] };
    ghost(face, frames, FLIGHT_MS);
  }

  function flightsOf({ dataset }) {
    return dataset.flights.split(";").filter(Boolean).map((flight) => {
      const [kind, from, was, to, becomes] = flight.split(",");
      return { kind, start: { where: place(from), worth: was }, end: { where: place(to), worth: becomes } };
    });
  }

  const applyPending = (count) => pending.splice(0, count).forEach((change) => put(...change));
  const later = (work, ms) => timers.push(setTimeout(work, ms));
  const unlight = () => all(".now, .lit").forEach((it) => it.classList.remove("now", "lit"));

  function next() {
    const step = steps.shift();
    if (!step) return stop();
    const flights = flightsOf(step), card = step.querySelector(".card");
    const ms = Math.max(STEP_MS, step.firstChild.textContent.length * LETTER_MS);
    markSeen(keyOf(step));
    // A Seizure's District stays highlighted while its sums are shown.
    const lit = step.dataset.district ? district(step.dataset.district) : step.previousElementSibling?.matches(".seizure") && all(".lit")[0];
    unlight();
    step.classList.add("now");
    if (lit) lit.classList.add("lit");
    if (card) {
      const turn = (degrees, offset) => ({ translate: middle($("city")), rotate: `y ${degrees}deg`, offset });
      ghost(card.cloneNode(true), [turn(90, 0), turn(0, 0.3), turn(0, 0.85), turn(-90, 1)], ms + 200);
    }
    flights.forEach(fly);
    applyPending(flights.length);
    later(() => applyPending(flights.length), FLIGHT_MS);
    later(next, ms + (card ? 200 : 0));
  }

  function play(from) {
    stop();
    steps = all("#animation li").slice(from);
    const changes = (flights) => [...flights.map((it) => [it.kind, it.start, -1]), ...flights.map((it) => [it.kind, it.end, 1])];
    pending = steps.map(flightsOf).flatMap(changes);
    for (const [kind, stop, more] of [...pending].reverse()) put(kind, stop, -more);
    $("move").classList.add("animating");
    next();
  }

  function stop() {
    timers.splice(0).forEach(clearTimeout);
    applyPending(pending.length);
    unlight();
    all(".ghost").forEach((it) => it.remove());
    $("move").classList.remove("animating");
  }

  function begin() {
    forget();
    if ($("recap")) $("recap").open = keep().recap !== $("recap").dataset.key;
    const from = all("#animation li").findIndex((step) => !seen.includes(keyOf(step)));
    if (from >= 0 && !reducedMotion.matches && !document.hidden) play(from);
  }

  function skip(event) {
    const again = event.type === "click" && event.target.closest("#animate-again") && !reducedMotion.matches;
    if ($("move").matches(".animating") && !again) {
      markSeen(...steps.map(keyOf));
      stop();
      // The summary has yet to be seen, and a tap on the city is meant only to skip.
      if (event.type === "click" && event.target.closest($("recap")?.open ? "#move" : ".peek")) event.preventDefault();
    } else if ($("recap")?.open && event.type === "click") {
      keep({ recap: $("recap").dataset.key });
      setTimeout(() => $("recap") && ($("recap").open = false));
    }
    if (!again) return;
    event.preventDefault();
    play(0);
  }

  on("table:leaving", stop);
  on("table:updated", begin);
  on("visibilitychange", () => (document.hidden ? stop() : begin()));
  for (const name of ["click", "keydown"]) addEventListener(name, skip, true);
  begin();
})();
