// Saves a card as it is typed and redraws it. Any page of the set first sends what an earlier one could not.
(() => {
  const TYPING_MS = 200;
  const RETRY_MS = 2000;
  const editor = $("editor");
  const writer = Math.random().toString(36).slice(2);
  let edits = 0;
  let unsent, isKept, sending, timer, leavingFor, catchingUp;

  function say(state, trouble = "") {
    banner("unsent", trouble);
    const line = $("saving");
    if (!line || line.className === state) return;
    line.className = state;
    line.textContent = state === "saving" ? "" : line.dataset[state];
  }

  const troubleOf = ({ refusal }, kept) => refusal || $("unsent").dataset[kept ? "kept" : "unkept"];

  // A morph sets attributes, which a control that has been touched no longer follows.
  async function redraw(text) {
    const before = edits;
    await htmx.swap({ text, target: editor, select: "#editor", swap: "outerMorph", sourceElement: editor });
    if (edits !== before) return;
    for (const it of editor.querySelectorAll("input, textarea")) {
      if (it.value !== it.defaultValue) it.value = it.defaultValue;
      if ("checked" in it) it.checked = it.defaultChecked;
    }
    for (const it of editor.querySelectorAll("select")) {
      const chosen = [...it.options].findIndex((option) => option.defaultSelected);
      if (it.selectedIndex !== chosen) it.selectedIndex = chosen;
    }
    editor.setAttribute("autocomplete", "off");
  }

  async function send() {
    clearTimeout(timer);
    if (sending || !unsent) return;
    const edit = (sending = unsent);
    const answer = await outbox.send(edit);
    sending = null;
    if (!answer.page) {
      leavingFor = null;
      say("unsaved", troubleOf(answer, isKept));
      if (!answer.hopeless) timer = setTimeout(send, RETRY_MS);
    } else if (unsent !== edit) {
      send();
    } else {
      unsent = null;
      say("saved");
      await redraw(answer.page);
      if (leavingFor && !unsent) leave(leavingFor);
    }
  }

  // What was touched is saved even if it is back as it was: a change to it may have got through.
  function changed(name, wait) {
    for (const seen of $("seen").querySelectorAll("[data-group]")) {
      if (`${name}.`.startsWith(`${seen.dataset.group}.`)) seen.remove();
    }
    const body = new URLSearchParams([...new FormData(editor), ["writer", writer], ["edits", ++edits]]);
    unsent = { address: editor.getAttribute("action"), writer, body: `${body}`, at: Date.now() };
    isKept = outbox.keep(unsent);
    if ($("saving").className !== "unsaved") say("saving");
    clearTimeout(timer);
    timer = setTimeout(send, wait);
  }

  function leave(address) {
    leavingFor = unsent ? address : null;
    if (unsent) send();
    else location.assign(address);
  }

  // Until the redraw, the form keeps its rows and says what is to become of them.
  function rearrange(button) {
    const list = button.closest(".effects");
    const { name, value } = button;
    $("seen").append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    list.focus({ preventScroll: true });
    if (name === "remove") button.closest(".effect").hidden = true;
    changed(list.id, 0);
  }

  // The fields are shut while they may be older than an edit that is still to be sent.
  async function catchUp(mayBeStale) {
    if (unsent) return send();
    const left = outbox.waiting(editor.dataset.set);
    if (catchingUp || !(left.length || mayBeStale)) return;
    catchingUp = true;
    const before = edits;
    if (left.length) $("fields")?.setAttribute("inert", "");
    for (const edit of left) {
      for (let answer; !(answer = await outbox.send(edit)).page && !answer.hopeless; ) {
        say("unsaved", troubleOf(answer, true));
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    if (left.length) say("saved");
    const fresh = await fetch(location.pathname, { signal: AbortSignal.timeout(10_000) })
      .then((answer) => answer.text())
      .catch(() => "");
    if (edits === before && fresh.includes('id="editor"')) await redraw(fresh);
    $("fields")?.removeAttribute("inert");
    catchingUp = false;
  }

  if ($("fields")) {
    editor.setAttribute("autocomplete", "off");
    editor.addEventListener("input", ({ target }) => changed(target.name, target.maxLength > 0 ? TYPING_MS : 0));
    // A number, or the name that a card began with, is there to be typed over.
    editor.addEventListener("focusin", ({ target }) => {
      if (target.inputMode === "numeric" || (target.name === "name" && !("changed" in editor.dataset))) target.select();
    });
    // The second half of a double tap would remove the effect that has just moved up.
    editor.addEventListener("click", (event) => event.detail > 1 && event.target.closest(".effect button") && event.preventDefault());
    editor.addEventListener("submit", (event) => {
      event.preventDefault();
      const button = event.submitter;
      if (button?.dataset.to) leave(button.dataset.to);
      else if (button?.name) rearrange(button);
      else send();
    });
    addEventListener("pagehide", () => unsent && outbox.send(unsent));
    addEventListener("beforeunload", (event) => unsent && !isKept && event.preventDefault());
  }
  addEventListener("online", send);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp(true));
  on("visibilitychange", () => (document.hidden ? send() : catchUp(true)));
  catchUp(performance.getEntriesByType("navigation")[0]?.type === "back_forward");
})();
