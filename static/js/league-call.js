// Asks whether a league's table is ready. It polls, since a stream would hold one of the browser's
// six connections in every tab. It needs no other script, as any page may have it.
(() => {
  const KEY = "hemloch-call-dismissed", HIDDEN_SECONDS = 15, ANSWER_MS = 10000;
  const box = document.getElementById("league-call");
  const about = (root) => root.querySelector("[data-about]")?.dataset.about;
  let timer, seconds = box.dataset.seconds, shown = about(box);

  function dismissed(value) {
    try {
      if (value !== undefined) localStorage.setItem(KEY, value);
      return localStorage.getItem(KEY);
    } catch {}
  }

  function present() {
    if (!shown) dismissed("");
    if (shown === location.pathname || shown === dismissed()) box.replaceChildren();
    // The league's own page says it sooner, by its stream.
    box.hidden = box.firstElementChild?.dataset.league === location.pathname;
    box.querySelector(".dismiss")?.removeAttribute("hidden");
    const title = document.title.replace(/^▶ /, "");
    document.title = about(box) ? `▶ ${title}` : title;
  }

  async function ask() {
    try {
      const response = await fetch("/me/league-call", { signal: AbortSignal.timeout(ANSWER_MS) });
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(box.id);
      if (response.ok) ({ seconds } = fresh.dataset);
      if (response.ok && about(fresh) !== shown) {
        shown = about(fresh);
        box.replaceChildren(...fresh.children);
        present();
        if (about(box) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
      }
    } catch {} // the next try may find the server again
    wait();
  }

  function wait() {
    clearTimeout(timer);
    if (seconds) timer = setTimeout(ask, 1000 * Math.max(seconds, document.hidden ? HIDDEN_SECONDS : 0));
  }

  box.addEventListener("click", ({ target }) => {
    if (!target.matches(".dismiss")) return;
    dismissed(shown);
    box.replaceChildren();
    present();
  });
  document.addEventListener("visibilitychange", () => seconds && !document.hidden && ask());
  present();
  wait();
})();
