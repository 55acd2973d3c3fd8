// Counts the clocks down. It goes by the server's uptime and by elapsed time, never by the device's date.
(() => {
  const SYNC_MS = 10000, SHORT_SYNC_MS = 2000, LAST_WARNING_MS = 10000;
  const messages = $("time").dataset, clocks = {};
  const face = (left) => clockFace(left, messages);
  let offset = messages.uptime - performance.now(), synced = -Infinity, warned = 0, timer;

  async function sync() {
    synced = performance.now();
    try {
      const measured = await uptimeOffset(SHORT_SYNC_MS);
      // Small differences are the network's, and following them would make the seconds stumble.
      if (Math.abs(measured - offset) > 150) offset = measured;
    } catch {
      synced -= SYNC_MS - SHORT_SYNC_MS;
    }
    draw();
  }

  function warn(left, short) {
    const level = (left <= short) + (left <= Math.min(short, LAST_WARNING_MS));
    const text = filled(messages.warning, { left: face(left) });
    if (level > warned && left) {
      $("time").textContent = text;
      emit("clock:short", text);
    }
    warned = level;
  }

  function read() {
    const { seat } = $("table").dataset;
    for (const { dataset: sent } of document.querySelectorAll("[data-clock]")) {
      const old = clocks[sent.clock];
      if (old && +old.version >= +sent.version) continue;
      // A page's count is corrected only while a clock runs, so it may have drifted meanwhile.
      if (old && "stopped" in old) synced = -Infinity;
      // A sheet would hide that a live clock is about to run.
      if (old && $("resuming") && !$("resuming").hidden) document.querySelectorAll(".sheet[popover]").forEach((it) => it.togglePopover?.(false));
      clocks[sent.clock] = { ...sent };
      const grew = old && (sent.due && old.due ? +sent.due > +old.due : +sent.left > +old.left);
      if (grew && sent.clock === seat && +sent.gifts > +old.gifts) emit("sidebar:message", messages.given);
    }
    draw();
  }

  // Returns what is left of the notice after a pause.
  function drawNotice() {
    const notice = $("resuming"), left = notice ? Math.max(0, notice.dataset.at - offset - performance.now()) : 0;
    if (left) notice.querySelector("b").textContent = Math.min(Math.ceil(left / 1000), notice.dataset.seconds);
    if (notice) notice.hidden = !left;
    return left;
  }

  function draw() {
    clearTimeout(timer);
    const notice = drawNotice();
    for (const [seat, { due, left: stood, short, stopped }] of Object.entries(clocks)) {
      // After a pause `due` is further off than the time left, until the notice is over.
      const ahead = Math.max(0, due - offset - performance.now());
      const left = due ? Math.min(ahead, stood) : +stood, shown = $(`clock-${seat}`);
      shown.textContent = face(left);
      shown.classList.toggle("running", Boolean(due));
      shown.classList.toggle("stopped", stopped !== undefined);
      shown.classList.toggle("short", left <= short);
      if (!due) continue;
      if ([seat, "both"].includes($("table").dataset.seat)) warn(left, short);
      timer = setTimeout(draw, Math.min(ahead % 1000 || 1000, notice % 1000 || 1000) + 5);
      if (!document.hidden && performance.now() - synced > (left <= LAST_WARNING_MS ? SHORT_SYNC_MS : SYNC_MS)) sync();
    }
  }

  for (const name of ["table:updated", "sidebar:updated"]) on(name, read);
  for (const name of ["stream:reconnected", "visibilitychange", "resume"]) on(name, sync);
  read();
})();
