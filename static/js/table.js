// Makes the table's form work in place. The page plays without it, one load to a pick.
(() => {
  const PATIENCE_MS = 15000;
  const UNREACHABLE = "The server could not be reached. Your move is kept here: try again in a moment.";
  const find = (selector) => document.querySelector(selector);
  const table = () => find("#table");
  const words = (...selectors) =>
    selectors.flatMap((each) => [...table().querySelectorAll(each)]).map((each) => each.textContent).join(" ");
  let swaps = Promise.resolve();

  function parse(html) {
    const holder = document.createElement("template");
    holder.innerHTML = html;
    return holder.content.querySelector("#table");
  }

  function say(text) {
    find("#say").textContent = text.replace(/\s+/g, " ");
  }

  // On a phone a new board may be taller or shorter above what the player is looking at.
  function holdScroll() {
    const inView = (part) => part?.getBoundingClientRect().bottom > 0 && part.getBoundingClientRect().top < innerHeight;
    const anchor = scrollY > 0 && [".beside :focus", "#spoils", "#city", "#near", ".beside"].map(find).find(inView);
    const top = anchor && anchor.getBoundingClientRect().top;
    return () => anchor?.isConnected && scrollBy(0, anchor.getBoundingClientRect().top - top);
  }

  // One swap at a time, so that `wanted` judges against the board that is really shown.
  function show(next, wanted, then) {
    const swap = async () => {
      if (!wanted(next.dataset, table().dataset)) return;
      const hadFocus = table().contains(document.activeElement);
      const restoreScroll = holdScroll();
      await htmx.swap({ text: next.outerHTML, target: table(), sourceElement: table(), swap: "outerMorph settle:0" });
      restoreScroll();
      if (hadFocus && !table().contains(document.activeElement)) find("#prompt").focus({ preventScroll: true });
      then();
      document.dispatchEvent(new CustomEvent("table:updated"));
    };
    return (swaps = swaps.then(swap, swap));
  }

  // A board that is no newer would wipe out the half-made move.
  const isNews = (next, now) => +next.seq > +now.seq || (next.seq === now.seq && next.seat !== now.seat);
  const isCurrent = (next, now) => +next.seq >= +now.seq;

  function push(html) {
    const next = parse(html);
    if (next) return show(next, isNews, () => say(words("#log li:not(.old)", "#prompt")));
  }

  function moveOn(confirmed) {
    const likeliest = ["#confirm:enabled", ".tray:not(:has(.held)) .pick", ".target", ".vault .pick", ".board .pick"];
    const first = likeliest.map(find).find(Boolean);
    ((!confirmed && first) || find("#prompt")).focus({ preventScroll: true });
    if (first?.closest(".board")) reveal(first.closest(".city, .vault, .house, .supply"));
    if (confirmed) say(words(".dock .notice", "#log :is(.night, .seizure, .automatic):not(.old)", "#prompt"));
    else say(words(".dock .notice", ".dock .notes", "#prompt", ".detail"));
  }

  // On a phone the next targets may be off the screen, or under the dock.
  function reveal(zone) {
    const picks = [...zone.querySelectorAll(".pick")].map((pick) => (pick.closest(".quarter") || pick).getBoundingClientRect());
    const top = Math.min(...picks.map((box) => box.top)) - 8;
    const under = Math.max(...picks.map((box) => box.bottom)) + 8 - find(".dock").getBoundingClientRect().top;
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
    if (top < 0 || under > 0) scrollBy({ top: top < 0 ? top : Math.min(top, under), behavior });
  }

  function complain(text) {
    const notice = find(".dock .notice") || Object.assign(document.createElement("p"), { className: "notice" });
    notice.textContent = text;
    find(".dock").prepend(notice);
    say(text);
  }

  async function send(form, button) {
    const fields = new URLSearchParams(new FormData(form, button));
    const confirmed = button?.formMethod === "post";
    const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE_MS) };
    let next;
    try {
      const answer = confirmed
        ? await fetch(button.formAction, { ...options, method: "POST", body: fields })
        : await fetch(`${form.action}?${fields}`, options);
      if (answer.headers.has("HX-Redirect")) return location.assign(answer.headers.get("HX-Redirect"));
      next = parse(await answer.text());
      // The match is gone or damaged, and its own page says which.
      if (!next && [404, 409].includes(answer.status)) return location.reload();
    } catch {
      // No answer is handled like one without a board.
    }
    if (!next) return complain(UNREACHABLE);
    await show(next, isCurrent, () => moveOn(confirmed));
  }

  let busy = false;
  document.addEventListener("submit", async (event) => {
    if (event.target.id !== "move" || !table().dataset.seq) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    document.body.classList.add("sending");
    event.submitter?.setAttribute("aria-busy", "true");
    try {
      await send(event.target, event.submitter);
    } finally {
      busy = false;
      document.body.classList.remove("sending");
      event.submitter?.removeAttribute("aria-busy");
    }
  });

  // The second half of a double click, or a held key, would pick whatever is lit next.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("#move :is(.pick, #confirm)")) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("#move :is(.pick, #confirm)") || event.altKey || event.metaKey) return;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const picks = [...document.querySelectorAll("#move .pick")];
    if (!step || !picks.includes(event.target)) return;
    event.preventDefault();
    picks.at((picks.indexOf(event.target) + step) % picks.length).focus();
  });

  // A page kept by Back may show a hot-seat player's cards to the next one.
  addEventListener("pagehide", () => find("#curtain[value='0']") && (table().hidden = true));
  addEventListener("pageshow", () => table().hidden && location.replace(location.pathname));

  window.hemlochTable = { push };
})();
