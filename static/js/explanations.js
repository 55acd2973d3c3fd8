// Lights the entry that explains the very thing that was tapped, and puts a newcomer's welcome away.
(() => {
  const SLACK_PX = 3;
  const entriesOf = (id) => [...document.querySelectorAll(`#${id} [data-explains]`)];

  function pointOut(event, opener) {
    const { clientX: x, clientY: y } = event, around = opener.closest(".district-region, li, .supply, .board");
    const tapped = (element) => {
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      return width && Math.max(left - x, x - right, top - y, y - bottom) <= SLACK_PX;
    };
    const explains = ({ dataset }) => around.matches(dataset.explains) || [...around.querySelectorAll(dataset.explains)].some(tapped);
    const own = entriesOf(opener.getAttribute("popovertarget"));
    // A Minion in a District has its entry in another sheet than the District's.
    const entry = [...own, ...("showPopover" in opener ? entriesOf("about-cards") : [])].find(explains);
    if (!entry) return;
    if (!own.includes(entry)) {
      event.preventDefault();
      entry.closest("[popover]").showPopover();
    }
    entry.classList.add("tapped");
    requestAnimationFrame(() => entry.scrollIntoView({ block: "nearest" }));
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button || event.defaultPrevented) return;
    if (button.matches("[popovertarget]")) document.querySelectorAll(".explained.tapped").forEach((it) => it.classList.remove("tapped"));
    if (button.matches(".peek") && event.detail) pointOut(event, button);
    if (button.matches(".pick, #confirm, .welcome button")) document.body.classList.remove("newcomer");
    if (button.matches(".welcome button")) {
      event.preventDefault();
      document.getElementById("prompt").focus({ preventScroll: true });
    }
  });
})();
