// Keeps a match page current. A browser allows six HTTP/1.1 connections to a host, so only the
// three tabs used last hold a stream, and the others poll. They agree through localStorage,
// since Web Locks are missing on a plain-HTTP address.
(() => {
  const STREAMS = 3, HOLDERS = "hemloch-streams";
  const POLL_MS = 1500, HIDDEN_POLL_MS = 4000, ANSWER_MS = 10000, LONGEST_RETRY_MS = 5000;
  const SILENCE_MS = 35000; // two heartbeats missed
  const $ = (id) => document.getElementById(id);
  const address = $("around").dataset.match;
  const tab = Math.random().toString(36).slice(2);
  let run = null, streaming = false, failures = 0;

  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const boardSeq = () => Number($("table")?.dataset.seq ?? 0);

  function holders() {
    try {
      return [...JSON.parse(localStorage.getItem(HOLDERS) ?? "[]")];
    } catch {
      return [];
    }
  }

  function setHolders(tabs) {
    try {
      localStorage.setItem(HOLDERS, JSON.stringify(tabs.slice(0, STREAMS)));
    } catch {
      // Without storage no tab is a holder, and all of them poll.
    }
  }

  const otherHolders = () => holders().filter((other) => other !== tab);

  function deliver(name, html) {
    if (name === "table") window.hemlochTable?.push(html);
    if (name === "around") tell("live:around", html);
  }

  function setConnected(connected) {
    failures = connected ? 0 : failures + 1;
    // One failure is usually a restart or a proxy's timeout, and is over before it could be read.
    tell("live:connection", connected || (failures < 2 && navigator.onLine));
  }

  async function get(path, signal) {
    const response = await fetch(address + path, { signal, cache: "no-store" });
    if (!response.ok) throw response;
    return response;
  }

  async function poll(signal, expectWithin) {
    expectWithin(ANSWER_MS);
    const shown = boardSeq();
    const html = await (await get("/around", signal)).text();
    setConnected(true);
    deliver("around", html);
    const [, seq, status] = html.match(/data-seq="(\d+)" data-status="(\w+)"/);
    if (Number(seq) < shown) return location.reload(); // the server was restored from a backup
    if ($("table") && status !== "closed" && Number(seq) > boardSeq()) {
      deliver("table", await (await get("/board", signal)).text());
    }
  }

  // EventSource hides heartbeats, so it cannot tell a dead connection from a quiet match.
  async function stream(signal, expectWithin) {
    expectWithin(ANSWER_MS);
    const response = await get(`/stream?seq=${boardSeq()}`, signal);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
      expectWithin(SILENCE_MS);
      setConnected(true);
      const events = (rest + chunk.value.replaceAll("\r", "")).split("\n\n");
      rest = events.pop();
      for (const lines of events.map((event) => event.split("\n"))) {
        const field = (name) =>
          lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length));
        deliver(field("event: ")[0], field("data: ").join("\n"));
      }
    }
    throw new Error("the stream ended");
  }

  async function attempt(way, stopped) {
    const request = new AbortController();
    const abort = () => request.abort();
    let timer;
    stopped.addEventListener("abort", abort);
    try {
      await way(request.signal, (ms) => {
        clearTimeout(timer);
        timer = setTimeout(abort, ms);
      });
    } finally {
      clearTimeout(timer);
      stopped.removeEventListener("abort", abort);
      abort();
    }
  }

  async function follow(stopped) {
    // After a failure a poll comes first: it also works where a stream is refused or buffered.
    for (let failed = false; !stopped.aborted; ) {
      let pause = document.hidden ? HIDDEN_POLL_MS : POLL_MS;
      try {
        await attempt(streaming && !failed ? stream : poll, stopped);
        failed = false;
      } catch (error) {
        if (stopped.aborted) return;
        // The match is gone or damaged, and its own page says which.
        if ([404, 409].includes(error.status) && (failed || !streaming)) return location.reload();
        failed = true;
        setConnected(false);
        pause = Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures) * (0.5 + Math.random() / 2);
      }
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }

  function restart() {
    run?.abort();
    run = new AbortController();
    streaming = holders().includes(tab);
    document.documentElement.dataset.live = streaming ? "stream" : "poll";
    follow(run.signal);
  }

  function claim() {
    if (!document.hidden) setHolders([tab, ...otherHolders()]);
    else if (!holders().includes(tab)) setHolders([...holders(), tab]);
  }

  function wake() {
    claim();
    restart();
  }

  function settle() {
    if (run && streaming !== holders().includes(tab)) restart();
  }

  function leave() {
    run?.abort();
    run = null;
    setHolders(otherHolders());
  }

  addEventListener("storage", ({ key }) => {
    if (!run || (key !== null && key !== HOLDERS)) return;
    if (!holders().includes(tab) && holders().length < STREAMS) setHolders([...holders(), tab]);
    settle();
  });
  for (const name of ["focus", "pointerdown", "keydown"]) {
    addEventListener(name, () => {
      if (!run || holders()[0] === tab) return;
      claim();
      settle();
    });
  }
  addEventListener("online", wake);
  addEventListener("offline", restart);
  addEventListener("pagehide", leave);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  document.addEventListener("freeze", leave);
  document.addEventListener("resume", wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  document.addEventListener("DOMContentLoaded", wake);
  for (const name of ["table:updated", "around:sent"]) {
    document.addEventListener(name, () => run && !streaming && restart());
  }

  // Timers stand still while the machine sleeps, and its sockets die without a word.
  let awake = Date.now();
  setInterval(() => {
    if (run && !document.hidden && Date.now() - awake > 10000) restart();
    awake = Date.now();
  }, 2000);
})();
