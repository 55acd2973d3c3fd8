// The guided Night: keeps the address in step, so that a reload resumes, and the advice in view.
(() => {
  function follow() {
    const taken = $("move").elements.taken.value;
    if (taken) history.replaceState(null, "", `?${new URLSearchParams({ taken })}`);
    const advised = document.querySelector(":is(.tray, .menu) [data-advised]:not(.shortcut)") ?? document.querySelector("[data-advised]");
    if (advised && !advised.closest(".dock")) {
      const { top, bottom } = (advised.closest(".district-region") ?? advised).getBoundingClientRect();
      const under = bottom + 12 - document.querySelector(".dock").getBoundingClientRect().top;
      if (top < 0 || under > 0) scrollBy(0, top < 0 ? top - 12 : under);
    }
    return advised ?? $("skip");
  }
  on("table:updated", () => follow()?.focus({ preventScroll: true }));
  addEventListener("load", follow);
})();
