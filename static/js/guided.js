// The guided Night and puzzles: keeps the address in step, so that a reload resumes, and the focus on what is advised.
(() => {
  function follow() {
    const taken = $("move").elements.taken.value;
    if (taken) history.replaceState(null, "", `?${new URLSearchParams({ taken })}`);
    return document.querySelector("[data-advised]") ?? $("skip");
  }
  on("table:updated", () => follow()?.focus({ preventScroll: true }));
  addEventListener("load", follow);
})();
