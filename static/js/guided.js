// The guided Night: keeps the address in step, so that a reload resumes, and the advice in view.
(() => {
  function follow() {
    const taken = document.getElementById("move").elements.taken.value;
    if (taken) history.replaceState(null, "", `?${new URLSearchParams({ taken })}`);
    const advised = document.querySelector(".dock [data-advised]") ?? document.querySelector("[data-advised]");
    if (advised && !advised.closest(".dock")) advised.scrollIntoView({ block: "nearest" });
    return advised;
  }
  document.addEventListener("table:updated", () => follow()?.focus({ preventScroll: true }));
  addEventListener("load", follow);
})();
