// Keeps a companion's page live. Everything on it also works without this script.
(() => {
  const RETRY_MS = 2000;
  const live = document.getElementById("live");
  const offline = document.getElementById("offline");
  if (!live) return;

  let source = null;
  let retry = 0;
  let leaving = false;

  const seqOf = (parent) => Number(parent.firstElementChild.dataset.seq);

  function show({ data }) {
    offline.hidden = true;
    const next = document.createElement("template");
    next.innerHTML = data;
    // Once a form is sent the page holds still, so a second tap cannot land on a newer button.
    if (leaving || seqOf(next.content) <= seqOf(live)) return;
    htmx.swap({ text: data, target: live, swap: "innerMorph", sourceElement: live });
  }

  function disconnect() {
    clearTimeout(retry);
    source?.close();
  }

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  function connect() {
    disconnect();
    if (document.hidden) return;
    source = new EventSource(live.dataset.stream);
    source.onmessage = show;
    source.onerror = () => {
      disconnect();
      offline.hidden = leaving;
      retry = setTimeout(connect, RETRY_MS);
    };
  }

  function stay() {
    leaving = false;
    connect();
  }

  document.addEventListener("submit", (event) => {
    if (leaving) return event.preventDefault();
    leaving = true;
    // If the sending is stopped or stalls, the page must come back to life.
    setTimeout(stay, 2 * RETRY_MS);
  });
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", stay);
  addEventListener("pagehide", disconnect);
})();
