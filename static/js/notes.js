// Opens the notes in a sheet, and saves them while they are typed. One request is out at a time,
// so each names the version that the last one left.
(() => {
  const TYPING_MS = 800, RETRY_MS = 3000, TIMEOUT_MS = 10000;
  const sheet = $("notes"), address = `${$("sidebar").dataset.match}/notes`;
  let queue = Promise.resolve(), saved, timer;
  const isUnsaved = () => Boolean($("notes-text")) && $("notes-text").value !== saved;
  const inTurn = (work) => (queue = queue.then(work));

  async function ask(body) {
    const options = { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" }, keepalive: true };
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    const form = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("notes-form");
    if (!form || response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    return [form, response.ok];
  }

  async function load() {
    const typed = $("notes-text")?.value, [form] = await ask();
    if (typed !== $("notes-text")?.value) return;
    $("notes-form").replaceWith(form);
    saved = $("notes-text").value;
    $("notes-text").setSelectionRange(saved.length, saved.length);
  }

  async function save(over) {
    clearTimeout(timer);
    if (!over && (!isUnsaved() || $("notes-newer"))) return;
    const text = $("notes-text").value, { version } = $("notes-form").elements;
    try {
      const [form, ok] = await ask(new URLSearchParams({ text, version: version.value, over: over ?? 0 }));
      if (ok) saved = text;
      $("notes-state").replaceWith(form.querySelector("#notes-state"));
      if (ok && isUnsaved()) $("notes-status").textContent = "";
    } catch {
      $("notes-status").textContent = sheet.dataset.unsaved;
      timer = setTimeout(inTurn, RETRY_MS, () => save(over));
    }
  }

  const saveNow = () => inTurn(() => save());

  on("click", (event) => {
    const link = event.target.closest?.("[data-notes], #notes-reload");
    if (!link || !sheet.showPopover) return;
    event.preventDefault();
    inTurn(async () => {
      try {
        if (link.id === "notes-reload" || !isUnsaved()) await load();
      } catch {
        if (!$("notes-text")) return location.assign(address);
      }
      emit("drawers:close");
      if (!sheet.matches(":popover-open")) sheet.showPopover();
      const box = $("notes-text");
      box.focus();
      if (box.selectionStart === box.value.length) box.scrollTop = box.scrollHeight;
    });
  });
  sheet.addEventListener("input", () => {
    if (!$("notes-newer")) $("notes-status").textContent = "";
    clearTimeout(timer);
    timer = setTimeout(saveNow, TYPING_MS);
  });
  sheet.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(() => save(event.submitter?.value || undefined));
  });
  sheet.addEventListener("change", saveNow);
  on("visibilitychange", saveNow);
  addEventListener("beforeunload", (event) => isUnsaved() && (saveNow(), event.preventDefault()));
})();
