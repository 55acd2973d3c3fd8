// A double tap opens or closes a drawer or sheet once, and the tap that closes one does nothing else.
// Before Safari 17 a class stands in for popovers.
(() => {
  const DOUBLE_MS = 500, FINGER_PX = 40;
  const native = "showPopover" in HTMLElement.prototype;
  const opened = () => [...document.querySelectorAll(native ? ":popover-open" : "[popover].open")];
  const openedIds = () => opened().map((it) => it.id).join();
  const modal = () => opened().filter((it) => it.getAttribute("popover") !== "manual");
  const isOutside = (target) => modal().length && !modal().some((it) => it.contains(target));
  const close = () => opened().reverse().forEach((it) => (native ? it.hidePopover() : it.classList.remove("open")));
  let closing = false, repeating = false, last;

  function repeatsToggle({ clientX: x, clientY: y }) {
    if (!last || Math.hypot(x - last.x, y - last.y) > FINGER_PX) return false;
    return performance.now() - last.at < DOUBLE_MS && openedIds() !== last.opened;
  }

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  document.addEventListener("drawers:close", close);
  addEventListener("pointerdown", (event) => {
    repeating = repeatsToggle(event);
    closing = isOutside(event.target);
    // No script can stop a press outside a popover from closing it, but a press that ends inside closes nothing.
    if (repeating) opened().at(-1)?.setPointerCapture(event.pointerId);
    else last = { x: event.clientX, y: event.clientY, opened: openedIds() };
  }, true);
  addEventListener("keydown", () => (last = null), true);
  addEventListener("pointerup", () => last && (last.at ??= performance.now()), true);
  // The focus stays where the sheet put it.
  addEventListener("mousedown", (event) => repeating && event.preventDefault(), true);
  addEventListener("click", (event) => {
    const opener = event.target.closest("[popovertarget]");
    if (repeating && event.detail) {
      ignore(event);
    } else if (closing && event.detail) {
      if (!native) close();
      if (!event.target.closest(".site-header")) ignore(event);
    } else if (!native && opener) {
      setTimeout(() => event.defaultPrevented || document.getElementById(opener.getAttribute("popovertarget")).classList.toggle("open"));
    }
  }, true);
})();
