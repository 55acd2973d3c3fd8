// Counts the projector's clocks down by the server's uptime, and keeps its screen full and awake.
(() => {
  const SYNC_MS = 10000, ANSWER_MS = 2000, DRAW_MS = 250;
  const messages = $("time").dataset;
  let offset = messages.uptime - performance.now();

  async function sync() {
    offset = await uptimeOffset(ANSWER_MS).catch(() => offset);
  }

  function draw() {
    for (const clock of document.querySelectorAll("[data-due]")) {
      const left = Math.max(0, clock.dataset.due - offset - performance.now()), text = clockFace(left, messages);
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("short", left <= clock.dataset.short);
    }
  }

  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  const offerFullScreen = () => ($("full-screen").hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement));

  $("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
  on("fullscreenchange", offerFullScreen);
  on("visibilitychange", stayAwake);
  on("stream:reconnected", sync);
  on("htmx:after:swap", draw);
  setInterval(() => document.hidden || sync(), SYNC_MS);
  setInterval(draw, DRAW_MS);
  offerFullScreen();
  stayAwake();
  draw();
})();
