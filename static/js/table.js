// Keeps focus, scroll and screen readers in step with the table. The page plays without it, one load to a pick.
(() => {
  const find = (selector) => document.querySelector(selector);
  const table = () => find("#table");
  const words = (...selectors) =>
    selectors.flatMap((each) => [...table().querySelectorAll(each)]).map((each) => each.textContent).join(" ");

  let sending, complaint;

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

  onSwap("table", ({ dataset: next }, ctx) => {
    const now = table().dataset, asked = ctx.sourceElement.id === "move";
    // A pushed board that is no newer would wipe out the half-made move.
    if (+next.seq < +now.seq || (!asked && next.seq === now.seq && next.seat === now.seat)) return;
    const hadFocus = table().contains(document.activeElement), restoreScroll = holdScroll();
    return () => {
      restoreScroll();
      if (hadFocus && !table().contains(document.activeElement)) find("#prompt").focus({ preventScroll: true });
      if (asked) moveOn(ctx.request.method === "POST");
      else say(words("#log li:not(.old)", "#prompt"));
      // The board has come by the stream, so an answer that was lost must not hold up the next move.
      if (!asked) setTimeout((overtaken) => overtaken?.request.abort(), 300, sending);
      tell("table:updated");
    };
  });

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
    const picks = [...zone.querySelectorAll(".pick")].map((pick) => (pick.closest(".district-region") || pick).getBoundingClientRect());
    const top = Math.min(...picks.map((box) => box.top)) - 8;
    const under = Math.max(...picks.map((box) => box.bottom)) + 8 - find(".dock").getBoundingClientRect().top;
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
    if (top < 0 || under > 0) scrollBy({ top: top < 0 ? top : Math.min(top, under), behavior });
  }

  function complain(text) {
    find(".dock .notice")?.remove();
    complaint = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
    find(".dock").prepend(complaint);
    say(text);
  }

  on("htmx:before:request", ({ detail: { ctx } }) => {
    ctx.request.submitter?.setAttribute("aria-busy", "true");
    if (ctx.request.form?.id === "move") sending = Object.assign(ctx, { seq: table().dataset.seq });
  });
  on("htmx:finally:request", ({ detail: { ctx } }) => {
    ctx.request.submitter?.removeAttribute("aria-busy");
    if (ctx !== sending) return;
    sending = null;
    if (!unanswered(ctx) || ctx.seq !== table().dataset.seq) return;
    complain($("say").dataset.unreachable);
    tell("stream:restart");
  });
  on("stream:back", () => complaint?.textContent === $("say").dataset.unreachable && complaint.remove());

  // A held key would pick whatever is lit next.
  on("keydown", (event) => {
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
})();
