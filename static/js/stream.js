// Keeps a page current, as its #follow says. A browser allows six HTTP/1.1 connections to a host, so
// only the three tabs used last hold a stream, and the others poll. They agree through
// localStorage, since Web Locks are missing on a plain-HTTP address.
(() => {
  const STREAMS = 3, TABS_KEY = "hemloch-streams";
  const POLL_MS = 1500, UNPROVEN_POLL_MS = 1000, HIDDEN_POLL_MS = 4000, ANSWER_MS = 10000, LONGEST_RETRY_MS = 5000;
  const SILENCE_MS = 35000; // two heartbeats missed
  const source = $("follow");
  const tab = Math.random().toString(36).slice(2);
  let run = null, streaming = false, failures = 0;

  function streamingTabs() {
    try {
      return [...JSON.parse(localStorage.getItem(TABS_KEY) ?? "[]")];
    } catch {
      return [];
    }
  }

  function setStreamingTabs(tabs) {
    try {
      localStorage.setItem(TABS_KEY, JSON.stringify(tabs.slice(0, STREAMS)));
    } catch {
      // Without storage no tab streams, and all of them poll.
    }
  }

  const otherStreamingTabs = () => streamingTabs().filter((other) => other !== tab);

  // An event holds a fresh copy of an element, or else is a trigger for htmx.
  function deliver(name, text) {
    const target = $(idIn(text));
    if (target) return htmx.swap({ text, target, sourceElement: target, selectOOB: name === "table" && REGIONS });
    if (name) htmx.trigger(source, name);
  }

  function setConnected(connected) {
    failures = connected ? 0 : failures + 1;
    // One failure is usually a restart or a proxy's timeout, and is over before it could be read.
    const lost = !connected && (failures > 1 || !navigator.onLine);
    if (connected && document.documentElement.classList.contains("offline")) emit("stream:reconnected");
    showBanner("connection", lost ? $("connection").dataset.lost : "");
    document.documentElement.classList.toggle("offline", lost);
  }

  // The server sends no alert to someone who is looking, so a stream begins again when that changes.
  const saidUnwatched = () => source.hasAttribute("data-unwatched");
  const hiddenHeader = () => (saidUnwatched() ? { "Hemloch-Hidden": 1 } : {});
  for (const name of ["focus", "blur"]) {
    addEventListener(name, () => run && "background" in source.dataset && saidUnwatched() !== isUnwatched() && restart());
  }
  on("htmx:config:request", ({ detail: { ctx } }) => Object.assign(ctx.request.headers, hiddenHeader()));

  const poll = () => new Promise((answered) => htmx.trigger(source, "poll", { answered }));
  on("htmx:finally:request", ({ detail: { ctx } }) => ctx.sourceEvent.detail?.answered?.(Boolean(ctx.fresh)));

  // EventSource hides heartbeats, so it cannot tell a dead connection from a quiet match.
  async function stream(stopped) {
    const request = new AbortController(), abort = () => request.abort();
    let timer = setTimeout(abort, ANSWER_MS), whole = false, polling = false;
    // A proxy that buffers lets nothing through, or stops in the middle of an event.
    const meanwhile = setInterval(() => whole || polling || (polling = poll().then(() => (polling = false))), UNPROVEN_POLL_MS);
    stopped.addEventListener("abort", abort, { signal: request.signal });
    try {
      const address = new URL(source.dataset.stream, location);
      address.searchParams.set("seq", document.querySelector("[data-seq]")?.dataset.seq ?? 0);
      // Cloudflare's quick tunnels hold the answer to a GET until it ends.
      const response = await fetch(address, { method: "POST", signal: request.signal, headers: hiddenHeader() });
      const table = {};
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", chunk; response.ok && !(chunk = await reader.read()).done; ) {
        clearTimeout(timer);
        timer = setTimeout(abort, SILENCE_MS);
        setConnected(true);
        const events = (rest + chunk.value.replaceAll("\r", "")).split("\n\n");
        rest = events.pop();
        whole = source.toggleAttribute("data-flowing", !rest);
        for (const lines of events.map((event) => event.split("\n"))) {
          const field = (name) => lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length));
          let [name] = field("event: "), text = field("data: ").join("\n");
          // It has only the regions that changed since the last one, and picks may have changed others.
          if (name === "table") text = Object.values(Object.assign(table, byId(field("data: ")))).join("");
          // One at a time, or the animation of the first would be under way when the second is noted.
          await deliver(name, text);
        }
      }
    } finally {
      clearTimeout(timer);
      clearInterval(meanwhile);
      source.removeAttribute("data-flowing");
      abort();
    }
  }

  async function follow(stopped) {
    // After a failure a poll comes first: it also works where a stream is refused or buffered.
    for (let worked = true; !stopped.aborted; ) {
      worked = await (streaming && worked ? stream(stopped).catch(() => {}) : poll());
      if (stopped.aborted) return;
      setConnected(worked);
      const retry = Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures) * (0.5 + Math.random() / 2);
      await new Promise((resume) => setTimeout(resume, !worked ? retry : document.hidden ? HIDDEN_POLL_MS : POLL_MS));
    }
  }

  function restart() {
    run?.abort();
    run = new AbortController();
    source.toggleAttribute("data-unwatched", isUnwatched());
    streaming = streamingTabs().includes(tab);
    document.documentElement.dataset.live = streaming ? "stream" : "poll";
    follow(run.signal);
  }

  function claim() {
    if (!document.hidden) setStreamingTabs([tab, ...otherStreamingTabs()]);
    else if (!streamingTabs().includes(tab)) setStreamingTabs([...streamingTabs(), tab]);
  }

  function wake() {
    if (document.hidden && !("background" in source.dataset)) return leave();
    claim();
    restart();
  }

  function settle() {
    if (run && streaming !== streamingTabs().includes(tab)) restart();
  }

  function leave() {
    run?.abort();
    run = null;
    setStreamingTabs(otherStreamingTabs());
  }

  addEventListener("storage", ({ key }) => {
    if (!run || (key !== null && key !== TABS_KEY)) return;
    if (!streamingTabs().includes(tab) && streamingTabs().length < STREAMS) setStreamingTabs([...streamingTabs(), tab]);
    settle();
  });
  for (const name of ["focus", "pointerdown", "keydown"]) {
    addEventListener(name, () => {
      if (!run || streamingTabs()[0] === tab) return;
      claim();
      settle();
    });
  }
  addEventListener("online", wake);
  addEventListener("offline", () => run && restart());
  addEventListener("pagehide", leave);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  on("freeze", leave);
  for (const name of ["DOMContentLoaded", "visibilitychange", "resume", "stream:restart"]) on(name, wake);
  for (const name of ["table:updated", "sidebar:sent"]) on(name, () => run && !streaming && restart());

  // Timers stand still while the machine sleeps, and its sockets die without a word.
  let awake = Date.now();
  setInterval(() => {
    if (run && !document.hidden && Date.now() - awake > 10000) restart();
    awake = Date.now();
  }, 2000);
})();
