// Once a form is sent the page holds still, so a second tap cannot land on a newer button.
(() => {
  let leaving = false;

  function stay() {
    if (leaving) tell("stream:restart");
    leaving = false;
  }

  for (const id of ["board", "news"]) {
    onSwap(id, (fresh) => !leaving && +fresh.dataset.seq > +$(id).dataset.seq && (() => {}));
  }
  on("submit", (event) => {
    if (leaving) return event.preventDefault();
    leaving = true;
    // If the sending is stopped or stalls, the page must come back to life.
    setTimeout(stay, 4000);
  });
  addEventListener("pageshow", stay);
})();
