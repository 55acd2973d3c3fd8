// The tap that closes a drawer does nothing else. Before Safari 17 a class stands in for popovers.
(() => {
  const native = "showPopover" in HTMLElement.prototype;
  const opened = () => [...document.querySelectorAll(native ? ":popover-open" : "[popover].open")];
  const isOutside = (target) => opened().length && !opened().some((it) => it.contains(target));
  const close = () => opened().reverse().forEach((it) => (native ? it.hidePopover() : it.classList.remove("open")));
  let closing = false;

  document.addEventListener("drawers:close", close);
  addEventListener("pointerdown", ({ target }) => (closing = isOutside(target)), true);
  addEventListener("click", (event) => {
    const opener = event.target.closest("[popovertarget]");
    if (closing && event.detail) {
      if (!native) close();
      if (event.target.closest(".site-header")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!native && opener) {
      setTimeout(() => event.defaultPrevented || document.getElementById(opener.getAttribute("popovertarget")).classList.toggle("open"));
    }
  }, true);
})();
