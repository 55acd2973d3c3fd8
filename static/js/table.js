// Keeps focus and screen readers in step with the table, and shows whether Confirm has been saved. The page plays without it, one load to a pick.
(() => {
  const find = (selector) => document.querySelector(selector);
  const table = () => find("#table");
  const words = (...selectors) =>
    selectors.flatMap((each) => [...table().querySelectorAll(each)]).map((each) => each.textContent).join(" ");
  const nameIn = (region) => region.querySelector(".player bdi")?.textContent;

  const STREAM_PATIENCE_MS = 400;
  let sending, log = {};
  const confirming = (ctx) => ctx?.request.method === "POST";

  function say(text) {
    find("#say").textContent = text.replace(/\s+/g, " ");
  }

  onSwap("table", (fresh, ctx, tasks) => {
    const next = fresh.dataset, now = table().dataset, asked = ctx.sourceElement.id === "move";
    // Only a load brings another release, another language, or a player's new name in the title and the log.
    const names = ["near", "far"].map((it) => nameIn($(it))), sentNames = tasks.map((it) => nameIn(it.fragment)).filter(Boolean);
    const renamed = !asked && sentNames.some((it) => !names.includes(it));
    if (renamed || next.release !== now.release || next.language !== now.language) return void location.reload();
    // A board that is no newer would wipe out the half-made move, unless it answers a pick or refuses one.
    const shown = next.seq === now.seq && next.seat === now.seat;
    if (+next.seq < +now.seq || (shown && (!asked || (ctx.seq !== now.seq && ctx.response.status === 200)))) return;
    const hadFocus = table().contains(document.activeElement), confirmed = confirming(sending) && sending.seq === now.seq;
    emit("table:leaving");
    const differs = ({ type, target, fragment }) => type === "main" || target.dataset.region !== fragment.firstChild.dataset.region;
    tasks.splice(0, tasks.length, ...tasks.filter(differs));
    // Each change of focus lays the page out, so it is let go now and set once, at the end.
    if (hadFocus && (asked || confirmed)) document.activeElement.blur();
    for (const { fragment } of tasks) fragment.querySelector("[autofocus]")?.removeAttribute("autofocus");
    return () => {
      emit("table:swapped", ctx);
      showOlderLines();
      if (asked || confirmed) focusNextPick(confirmed);
      else if (hadFocus && !table().contains(document.activeElement)) find("#prompt").focus({ preventScroll: true });
      if (!asked && !confirmed) say(words("#animation li > span", "#prompt"));
      // The board has come by the stream, so an answer that was lost must not hold up the next move.
      if (!asked) setTimeout((overtaken) => overtaken?.request.abort(), 300, sending);
      emit("table:updated");
    };
  });

  // A table brings the log only from the viewer's last move on. What came before stays, unless some was
  // missed or it was told to another seat.
  function showOlderLines() {
    const { seq, seat } = table().dataset;
    if (log.version === $("log-lines").dataset.region && seq === log.seq && seat === log.seat) return;
    const lines = [...$("log-lines").querySelectorAll("[data-step]")];
    const follows = seat === log.seat && seq - log.seq <= 2;
    const older = follows ? log.lines.filter((line) => +line.dataset.step < +lines[0]?.dataset.step) : [];
    if (seq !== log.seq || !follows) $("older").replaceChildren(...older);
    if (!cardsShown()) log = { seq, seat, version: $("log-lines").dataset.region, lines: [...older, ...lines.map((line) => line.cloneNode(true))] };
  }
  showOlderLines();

  function focusNextPick(confirmed) {
    const likeliest = ["#confirm:enabled", ".tray:not(.holding-one) .pick", ".board .pick"];
    const first = likeliest.map(find).find(Boolean);
    say(words("#notice", "#animation li > span", ".dock .notes", "#prompt", ".detail"));
    const next = (!confirmed && first) || find("#prompt");
    if (innerHeight < document.documentElement.scrollHeight) next.scrollIntoView({ block: "nearest" });
    next.focus({ preventScroll: true });
  }

  // The stream brings the next board, so Confirm asks only to be told that the move is saved.
  async function confirmByStream(action, request) {
    const { seq } = table().dataset, moved = () => table().dataset.seq !== seq;
    request.body.set("streamed", 1);
    const saved = new Response(null, { status: 204 });
    const pushed = new Promise((done) => document.addEventListener("table:updated", () => done(saved), { once: true }));
    const answer = await Promise.race([pushed, fetch(action, request)]);
    if (answer.status !== 204 || answer.headers.has("hx-redirect")) return answer;
    await Promise.race([pushed, new Promise((done) => setTimeout(done, STREAM_PATIENCE_MS))]);
    return moved() ? saved : fetch(action.replace(/move$/, "board"), { signal: request.signal });
  }

  // With no version, the region gives way to whatever comes next.
  function showMessage(text) {
    Object.assign($("notice"), { className: text && "notice", textContent: text, hidden: !text }).dataset.region = "";
    say(text);
  }

  on("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.request.form?.id === "move" && !confirming(ctx)) Object.assign(ctx.request.headers, regionsHeader());
  });
  on("htmx:before:request", ({ detail: { ctx } }) => {
    ctx.request.submitter?.setAttribute("aria-busy", "true");
    if (ctx.request.form?.id !== "move") return;
    sending = Object.assign(ctx, { seq: table().dataset.seq });
    if (!confirming(ctx)) return;
    find(".words").dataset.saving = $("say").dataset.saving;
    if (find("#follow[data-flowing]")) ctx.fetch = confirmByStream;
  });
  on("htmx:finally:request", ({ detail: { ctx } }) => {
    ctx.request.submitter?.removeAttribute("aria-busy");
    if (ctx !== sending) return;
    sending = null;
    delete find(".words").dataset.saving;
    if (!isUnanswered(ctx) || ctx.seq !== table().dataset.seq) return;
    showMessage($("say").dataset.unreachable);
    emit("stream:restart");
  });
  on("stream:reconnected", () => $("notice").textContent === $("say").dataset.unreachable && showMessage(""));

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
  addEventListener("pagehide", () => {
    if (!cardsShown()) return;
    table().hidden = true;
    say("");
  });
  addEventListener("pageshow", () => table().hidden && location.replace(location.pathname));
})();
