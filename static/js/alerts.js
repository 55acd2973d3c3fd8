// Alerts the player by the tab's title and icon, and if they wish a chime and a notification.
(() => {
  if (!$("alerts")) return;
  const messages = $("alerts").dataset, icon = $("favicon").href;
  const notify = $("alert-notify");
  const canNotify = isSecureContext && "Notification" in window;
  // Only an iPhone or iPad has `standalone`, and there alerts come once the site is installed.
  const uninstalled = isSecureContext && navigator.standalone === false;
  const yourTurn = () => $("table")?.dataset.turn === "yours";
  const title = document.title.split(" · ").slice(yourTurn() ? 1 : 0).join(" · ");
  let notification, pushed = false, unseen = false, last = { ...$("table")?.dataset };

  function stored(name, value) {
    try {
      if (value !== undefined) localStorage.setItem(name, value);
      return localStorage.getItem(name) === "true";
    } catch {
      return Boolean(value);
    }
  }

  function showNotification(body) {
    try {
      notification?.close();
      notification = new Notification("Hemloch", { body, tag: location.pathname });
      notification.onclick = () => window.focus();
      return true;
    } catch {
      return false; // Chrome on Android has the permission, but not the constructor
    }
  }

  function mark() {
    document.title = yourTurn() ? `${messages.title} · ${title}` : unseen ? `● ${title}` : title;
    const wanted = yourTurn() || unseen ? new URL(messages.icon, location).href : icon;
    if ($("favicon").href !== wanted) $("favicon").href = wanted;
  }

  // The server pushes news of this match only if its stream has said that nobody is looking.
  const pushesThis = () => pushed && "remote" in messages && $("follow")?.hasAttribute("data-unwatched");

  // What the server pushes is not shown by the page as well.
  function alertPlayer(text, alsoPushed, chimes = true) {
    unseen = isUnwatched();
    if (chimes) emit("sound", "alert");
    if (notify.checked && unseen && !alsoPushed) showNotification(text);
    mark();
  }

  on("table:updated", () => {
    const now = { ...$("table").dataset };
    const moved = now.seq !== last.seq;
    // The computer answers at once, so whoever is looking needs only the sound of its move.
    const chimes = "remote" in messages || isUnwatched();
    if (moved && now.turn === "yours" && (last.turn !== "yours" || isUnwatched())) alertPlayer(messages.turn, pushesThis(), chimes);
    else if (moved && now.status === "finished") alertPlayer(messages.over, pushesThis(), chimes);
    else mark();
    if (moved) offer(now.turn === "theirs" && last.turn === "yours");
    last = now;
  });
  on("clock:short", ({ detail }) => alertPlayer(detail, pushesThis()));
  on("sidebar:news", ({ detail }) => alertPlayer(detail));
  on("club-notice:news", ({ detail }) => alertPlayer(detail, pushed));
  on("sidebar:begun", (event) => {
    alertPlayer(event.detail, pushesThis());
    if ($("alert-sound").checked) event.preventDefault();
  });

  function seen() {
    if (isUnwatched()) return;
    unseen = false;
    if (stored("hemloch-notify") && !push.wanted()) notify.checked = false; // the permission was taken back
    notification?.close();
    push.dismiss(location.pathname).catch(() => {});
    mark();
  }
  addEventListener("focus", seen);
  on("visibilitychange", seen);
  addEventListener("storage", ({ key }) => {
    if (key !== "hemloch-notify") return;
    notify.checked = push.wanted();
    if (notify.checked) push.subscribe().then(renewed);
  });

  async function switchOn() {
    notify.checked = true;
    if ((await Notification.requestPermission()) !== "granted") return [false, messages.blocked];
    const { subscribed, why } = await push.subscribe();
    pushed = subscribed;
    return pushed ? [true, messages.pushed] : unpushed(why, !touchScreen.matches && showNotification(messages.sample));
  }

  const unpushed = (why, pageCan) => [pageCan, `${why || messages.unpushed} ${pageCan ? messages.whileOpen : messages.refused}`];

  // The setting stays stored after a failure, so the next page tries again.
  function renewed({ subscribed, why }) {
    pushed = subscribed && notify.checked;
    if (subscribed && !push.wanted()) push.unsubscribe(); // it was switched off meanwhile
    if (!subscribed && notify.checked) [notify.checked, $("alert-hint").textContent] = unpushed(why, !touchScreen.matches);
  }

  async function setNotify(wanted) {
    $("alert-hint").textContent = "";
    const [now, hint] = wanted ? await switchOn() : [false, ""];
    // It was switched off again while the browser was subscribing.
    if (wanted && !notify.checked) return push.unsubscribe();
    notify.checked = stored("hemloch-notify", now);
    stored("hemloch-asked", true);
    $("alert-hint").textContent = hint;
    pushed &&= now;
    if (!wanted) push.unsubscribe();
    return hint;
  }
  notify.addEventListener("change", () => setNotify(notify.checked));

  const mayAsk = () => canNotify && Notification.permission !== "denied";
  if ($("webhook")?.hasAttribute("data-running")) stored("hemloch-asked", true);

  // The moment to ask is when someone has moved, and now has to wait.
  function offer(waits) {
    const open = mayAsk() || uninstalled || $("webhook-link");
    if ($("alert-offer")) $("alert-offer").hidden = !(waits && open && !notify.checked && !stored("hemloch-asked"));
  }
  $("alert-offer")?.addEventListener("click", async ({ target }) => {
    if (!target.matches("button")) return;
    stored("hemloch-asked", true);
    $("alert-offer").hidden = true;
    if (!target.value) return;
    // Where this browser cannot notify, a webhook can.
    if (!mayAsk() && !uninstalled && $("webhook-link")) location.assign($("webhook-link").href);
    else emit("sidebar:message", canNotify ? await setNotify(true) : messages.install);
  });

  if (!canNotify) {
    notify.disabled = true;
    $("alert-hint").textContent = !isSecureContext ? messages.insecure : uninstalled ? messages.install : messages.missing;
  }
  notify.checked = push.wanted();
  push.renewal?.then(renewed);
  $("alerts").hidden = false;
  seen();
  mark();
})();
