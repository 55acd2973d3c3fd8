// Counts a league's break up from its beginning, or down to its end, by the server's clock.
(() => {
  const ahead = Number($("server-time").dataset.now) - Date.now();
  const days = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "day", unitDisplay: "long" });
  const two = (number) => String(Math.floor(number)).padStart(2, "0");

  function text(seconds) {
    if (seconds >= 86400) return days.format(Math.floor(seconds / 86400));
    const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}`;
    return `${minutes}:${two(seconds % 60)}`;
  }

  function tick() {
    const timer = $("break-timer"), now = Date.now() + ahead;
    if (!timer) return;
    const { since, until } = timer.dataset;
    timer.textContent = text(Math.max(0, until ? until - now : now - since) / 1000);
  }

  setInterval(tick, 500);
  on("htmx:after:swap", tick);
  tick();
})();
