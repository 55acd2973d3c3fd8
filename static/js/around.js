// The panel beside the board: shows what live.js receives, and sends the panel's forms.
(() => {
  const $ = (id) => document.getElementById(id);
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const hasBoard = (status) => status === "playing" || status === "finished";
  const sending = new Set();
  let swaps = Promise.resolve(), leaving = false, fading;

  function banner(id, text) {
    if ($(id).textContent !== text) $(id).textContent = text;
    $(id).className = text ? "notice error" : "";
  }

  function complain(text) {
    banner("around-told", text);
    clearTimeout(fading);
    fading = setTimeout(() => banner("around-told", ""), 10000);
  }

  function leaveFor(address, news) {
    leaving = true;
    // The pause lets a chime finish; alerts.js asks for it by cancelling the event.
    const chimed = news && !document.dispatchEvent(new CustomEvent("around:news", { detail: news, cancelable: true }));
    setTimeout(() => (address ? location.assign(address) : location.reload()), chimed ? 600 : 0);
  }

  function peek(line) {
    const { top, bottom } = $("chat-scroll").getBoundingClientRect();
    if (top >= 0 && bottom <= innerHeight) return;
    const link = $("chat-peek");
    link.replaceChildren(...line.cloneNode(true).childNodes);
    link.hidden = false;
    clearTimeout(link.fading);
    link.fading = setTimeout(() => (link.hidden = true), 6000);
  }

  async function show(html) {
    const parsed = document.createElement("template");
    parsed.innerHTML = html;
    const fresh = parsed.content.getElementById("around"), old = $("around").dataset;
    if (leaving || !fresh || Number(fresh.dataset.rev) < Number(old.rev)) return;
    const { status, rematch } = fresh.dataset;
    if (status !== old.status && !(hasBoard(status) && hasBoard(old.status))) {
      return leaveFor(null, status === "playing" && "seated" in old && "Your rival has joined.");
    }
    if ("seated" in old !== "seated" in fresh.dataset) return leaveFor(null);
    if (rematch && !old.rematch) return leaveFor(rematch, document.hidden && "The rematch is on.");

    const isNew = (element) => element && !$(element.id);
    const [asked] = [fresh.querySelector(".asked")].filter(isNew);
    const said = [...fresh.querySelectorAll("[data-theirs]")].filter(isNew).pop();
    // The chat is laid out from the bottom, so a reader further up is held by a line in view.
    const chat = $("chat-scroll"), mark = chat?.scrollTop < -4 && $("chat-lines").lastElementChild;
    const top = mark && mark.getBoundingClientRect().top - chat.getBoundingClientRect().top;
    const focused = $("around").contains(document.activeElement) && document.activeElement;

    await htmx.swap({ text: html, target: $("around"), swap: "outerMorph", sourceElement: document.body });

    if (mark?.isConnected) chat.scrollTop += mark.getBoundingClientRect().top - chat.getBoundingClientRect().top - top;
    if (focused && (!focused.isConnected || focused.disabled)) $("more-open")?.focus({ preventScroll: true });
    if (said) peek(said);
    const news = asked?.querySelector("p") ?? said;
    if (news) tell("around:news", news.textContent);
  }

  function receive(html) {
    swaps = swaps.then(() => show(html)).catch(reportError);
    return swaps;
  }

  async function send(form) {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { "HX-Request": "true" },
      body: new URLSearchParams(new FormData(form)),
      signal: AbortSignal.timeout(15000),
    });
    const text = await response.text();
    if (response.ok) return receive(text).then(() => "");
    const inWords = response.headers.get("content-type")?.startsWith("text/plain");
    return inWords && response.status < 500 ? text : "The server could not do that just now. Try again.";
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target, box = form.elements.text;
    if (!form.matches(".around [data-live]")) return;
    event.preventDefault();
    if (!box && sending.has(form.id)) return;
    sending.add(form.id);
    const typed = box?.value, sent = send(form);
    if (box) box.value = "";
    form.closest("[popover]")?.hidePopover?.();
    const told = await sent.catch(() => "That was not sent, as the server is out of reach. Try again.");
    sending.delete(form.id);
    complain(told);
    if (box && told) box.value = `${typed} ${box.value}`.trim();
    if (box && !told) $("chat-scroll").scrollTop = 0;
    const { rematch } = $("around").dataset;
    if (form.id === "rematch" && rematch && !leaving) leaveFor(rematch);
    tell("around:sent");
  });

  document.addEventListener("live:around", ({ detail }) => receive(detail));
  document.addEventListener("live:connection", ({ detail: connected }) => {
    banner("connection", connected ? "" : "You are not connected. Reconnecting…");
    document.documentElement.classList.toggle("offline", !connected);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && leaving && location.reload());
})();
