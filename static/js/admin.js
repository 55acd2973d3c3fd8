// Keeps #live up to date, and steps through a match without leaving the page.
(() => {
  const byId = (id) => document.getElementById(id);
  let wanted = new URL(location);
  let busy = false;
  let again = false;
  let timer, stream;

  async function load() {
    const asked = wanted;
    const answer = await fetch(asked);
    // Signed out, or the match is gone: the page itself says which.
    if (answer.status === 401 || answer.status === 404) return location.reload();
    if (!answer.ok) throw new Error(answer.statusText);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const fresh = page.getElementById("live");
    for (const fallback of fresh.querySelectorAll("noscript")) fallback.remove();
    const thumb = byId("at")?.value;
    await htmx.swap({ text: fresh.outerHTML, target: byId("live"), swap: "outerMorph", sourceElement: document.body });
    if (byId("at")) byId("at").value = asked === wanted ? byId("at").defaultValue : thumb;
    if (asked.search !== location.search) history.replaceState(null, "", asked.pathname + asked.search);
  }

  // One request at a time, so a dragged slider or a burst of moves costs only the latest.
  async function refresh() {
    again = busy;
    if (busy) return;
    busy = true;
    const failed = await load().then(() => false, () => true);
    if (byId("offline")) byId("offline").hidden = !failed;
    busy = false;
    if (again) refresh();
    else schedule(failed ? 2 : byId("live").dataset.every);
  }

  // Refusals and the passing of time send no event.
  function schedule(seconds) {
    clearTimeout(timer);
    if (seconds && !document.hidden) timer = setTimeout(refresh, 1000 * seconds);
  }

  // A browser has six connections to a host, so a hidden tab gives its own up.
  function follow() {
    stream?.close();
    const { stream: address, every } = byId("live").dataset;
    schedule(every);
    if (!address || document.hidden) return;
    stream = new EventSource(address);
    stream.addEventListener("changed", refresh);
    stream.addEventListener("error", () => {
      refresh();
      if (stream.readyState === EventSource.CLOSED) setTimeout(follow, 3000);
    });
  }

  function show(address) {
    wanted = new URL(address);
    refresh();
  }

  function stepTo(at) {
    const address = new URL(wanted);
    if (at < Number(byId("at").max)) address.searchParams.set("at", Math.max(0, at));
    else address.searchParams.delete("at");
    byId("at").value = at;
    show(address);
  }

  const stepBy = (steps) => stepTo(byId("at").valueAsNumber + steps);
  const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-step]");
    if (!link || modified(event)) return;
    event.preventDefault();
    if (link.id === "previous" || link.id === "next") return stepBy(link.id === "next" ? 1 : -1);
    show(link.href);
    if (!link.closest("#position")) {
      byId("at").focus({ preventScroll: true });
      byId("position").scrollIntoView();
    }
  });
  document.addEventListener("input", ({ target }) => target.id === "at" && stepTo(target.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (steps && byId("at") && !modified(event) && event.target.id !== "at") stepBy(steps);
  });
  document.addEventListener("visibilitychange", follow);
  follow();
})();
