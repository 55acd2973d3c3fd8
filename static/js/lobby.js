// Keeps the home page's lists fresh while somebody is looking at them.
(() => {
  async function refresh() {
    if (document.hidden) return;
    const response = await fetch("/lobby", { signal: AbortSignal.timeout(8000) }).catch(() => null);
    if (!response?.ok) return;
    const target = document.getElementById("lobby");
    htmx.swap({ text: await response.text(), target, swap: "outerMorph", sourceElement: document.body });
  }
  setInterval(refresh, 10000);
  document.addEventListener("visibilitychange", refresh);
})();
