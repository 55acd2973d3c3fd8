// Reacts to sidebar updates, and shows why one of its forms failed.
(() => {
  const messages = $("sidebar-message").dataset;
  const hasBoard = (status) => status === "playing" || status === "finished";
  const boardSeq = () => Number($("table")?.dataset.seq ?? 0);
  let leaving = false, fading, unconfirmed;

  function showMessage(text, tone) {
    showBanner("sidebar-message", text, tone);
    clearTimeout(fading);
    fading = setTimeout(() => showBanner("sidebar-message", ""), 10000);
  }

  // What went unanswered may have arrived all the same. The sidebar shows whether it did.
  function arrived({ typed, said, rev }) {
    if (!typed) return +$("sidebar").dataset.rev > rev;
    const own = [...document.querySelectorAll("#chat-lines [data-number]:not([data-theirs])")];
    const letters = (text) => text.normalize().replace(/[\s\p{C}]+/gu, "");
    return own.some((line) => +line.dataset.number > said && letters(line.lastElementChild.textContent) === letters(typed));
  }

  function checkUnconfirmed() {
    if (!unconfirmed || !arrived(unconfirmed)) return;
    const box = $("chat-text"), { typed } = unconfirmed;
    if (typed && box.value.startsWith(typed.trim())) box.value = box.value.slice(typed.trim().length).trim();
    unconfirmed = null;
    showMessage("");
  }

  function leaveFor(address, news) {
    leaving = true;
    // The pause lets a chime finish; alerts.js asks for it by cancelling the event.
    const chimed = news && !emit("sidebar:begun", news);
    setTimeout(() => (address ? location.assign(address) : location.reload()), chimed ? 600 : 0);
  }

  const chatInView = () => $("chat-scroll")?.getBoundingClientRect().height > 0;
  const read = tabStorage("chat");

  // The header's mark stays until the chat has been seen.
  function markUnread() {
    const said = +$("sidebar").dataset.said;
    if (chatInView()) read({ said });
    $("chat-open")?.classList.toggle("read", read().said >= said);
  }

  // Asking this in CSS, with `body:has()`, would restyle the table at every pick.
  function markRival() {
    document.body.classList.toggle("rival-spoke", Boolean(document.querySelector("#chat-lines > [data-theirs]:last-child")));
    document.body.classList.toggle("rival-away", Boolean($("presence")?.querySelector(".away")));
  }

  function peek(line) {
    if (chatInView()) return;
    const link = $("chat-peek");
    link.replaceChildren(...line.cloneNode(true).childNodes);
    link.hidden = false;
    clearTimeout(link.fading);
    link.fading = setTimeout(() => (link.hidden = true), 6000);
  }

  onSwap("sidebar", (fresh, ctx) => {
    const old = $("sidebar").dataset, { match, seq, rev, status, rematch } = fresh.dataset;
    if (+seq < ctx.boardSeq) return leaveFor(null); // the server was restored from a backup
    if (leaving || +rev < +old.rev) return;
    if (status !== old.status && !(hasBoard(status) && hasBoard(old.status))) {
      return leaveFor(null, status === "playing" && "seated" in old && messages.joined);
    }
    if ("seated" in old !== "seated" in fresh.dataset) return leaveFor(null);
    if (rematch && (!old.rematch || ctx.sourceElement.id === "rematch")) return leaveFor(rematch, isUnwatched() && messages.rematch);
    if (ctx.sourceElement.id === "follow" && $("table") && +seq > boardSeq()) htmx.ajax("GET", `${match}/board`, { target: "#table", selectOOB: REGIONS });

    const isNew = (element) => element && !$(element.id);
    const [asked] = [fresh.querySelector(".asked, .declined")].filter(isNew);
    const said = [...fresh.querySelectorAll("[data-theirs]")].filter(isNew).pop();
    // The chat is laid out from the bottom, so a reader further up is held by a line in view.
    const chat = $("chat-scroll"), mark = chat?.scrollTop < -4 && $("chat-lines").lastElementChild;
    const top = mark && mark.getBoundingClientRect().top - chat.getBoundingClientRect().top;
    const focused = $("sidebar").contains(document.activeElement) && document.activeElement;

    return () => {
      if (mark?.isConnected) chat.scrollTop += mark.getBoundingClientRect().top - chat.getBoundingClientRect().top - top;
      if (focused && (!focused.isConnected || focused.disabled)) $("more-open")?.focus({ preventScroll: true });
      markUnread();
      markRival();
      checkUnconfirmed();
      if (said) peek(said);
      const news = asked?.querySelector("p") ?? said;
      if (news) emit("sidebar:news", news.textContent);
      emit("sidebar:updated");
    };
  });

  on("htmx:config:request", ({ detail: { ctx } }) => {
    const { form } = ctx.request;
    ctx.boardSeq = boardSeq();
    const typed = form?.elements.text?.value, now = $("sidebar").dataset;
    const said = typed && typed === unconfirmed?.typed?.trim() ? unconfirmed.said : +now.said;
    ctx.sent = form?.closest(".sidebar") && { typed, said, rev: +now.rev };
    if (ctx.sent && form.elements.seq) ctx.request.body.set("seq", ctx.boardSeq);
    if (typed) {
      ctx.request.body.set("said", said);
      form.elements.text.value = "";
    }
    if (ctx.sent && form.id !== "chat-form") emit("drawers:close");
  });

  on("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!ctx.sent) return;
    const { status, headers } = ctx.response ?? {}, { typed } = ctx.sent, box = $("chat-text");
    const inWords = status < 500 && headers.get("content-type")?.startsWith("text/plain");
    showMessage(ctx.fresh ? "" : ctx.text === undefined ? messages.unanswered : inWords ? ctx.text : messages.failed);
    if (typed && !ctx.fresh) box.value = `${typed} ${box.value}`.trim();
    if (typed && ctx.fresh) $("chat-scroll").scrollTop = 0;
    unconfirmed = ctx.fresh || inWords ? null : ctx.sent;
    checkUnconfirmed();
    emit("sidebar:sent");
  });
  on("stream:reconnected", () => showMessage(""));
  // On a phone these lie over the top bar, and over any offer there.
  for (const id of ["sidebar-message", "unseen"]) $(id).addEventListener("click", () => showBanner(id, ""));
  on("sidebar:message", ({ detail }) => showMessage(detail, "success"));

  // An absence grows with no event to say so.
  setInterval(() => !document.hidden && $("presence")?.querySelector(".away") && htmx.trigger($("follow"), "poll"), 60000);

  // A move alone brings no fresh sidebar, so what depends on the position is taken from the table.
  on("table:updated", () => $("takeback")?.querySelector("button").setAttribute("aria-disabled", !("takeback" in $("table").dataset)));

  on("table:updated", () => $("table").dataset.turn === "theirs" && emit("other-matches"));

  addEventListener("toggle", markUnread, true);
  markUnread();

  addEventListener("pageshow", ({ persisted }) => persisted && leaving && location.reload());
})();
