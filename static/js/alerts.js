// Calls the player back: the tab's title and icon, and if they wish a chime and a notification.
(() => {
  if (!$("alerts")) return;
  const words = $("alerts").dataset, icon = $("favicon").href;
  const sound = $("alert-sound"), notify = $("alert-notify");
  const canNotify = isSecureContext && "Notification" in window;
  const unwatched = () => document.hidden || !document.hasFocus();
  const yourTurn = () => $("table")?.dataset.turn === "yours";
  const title = document.title.split(" · ").slice(yourTurn() ? 1 : 0).join(" · ");
  let audio, notification, unseen = false, last = { ...$("table")?.dataset };

  function stored(name, value) {
    try {
      if (value !== undefined) localStorage.setItem(name, value);
      return localStorage.getItem(name) === "true";
    } catch {
      return Boolean(value);
    }
  }

  function readSwitches() {
    sound.checked = stored("hemloch-sound");
    notify.checked = canNotify && Notification.permission === "granted" && stored("hemloch-notify");
  }

  // A browser lets a page make sound only once it has been touched, so this runs on every touch.
  function unlockAudio() {
    if (sound.checked) (audio ??= new AudioContext()).resume();
  }

  function chime() {
    unlockAudio();
    [587, 880].forEach((frequency, index) => {
      const at = audio.currentTime + index * 0.13;
      const tone = new OscillatorNode(audio, { frequency }), volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.2, at);
      volume.gain.exponentialRampToValueAtTime(0.001, at + 0.45);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.45);
    });
  }

  function showNotification(body) {
    try {
      notification?.close();
      notification = new Notification("Hemloch", { body, tag: $("around").dataset.match });
      notification.onclick = () => window.focus();
      return true;
    } catch {
      return false; // Chrome on Android has the permission, but not the constructor
    }
  }

  function mark() {
    document.title = yourTurn() ? `${words.title} · ${title}` : unseen ? `● ${title}` : title;
    const wanted = yourTurn() || unseen ? new URL(words.icon, location).href : icon;
    if ($("favicon").href !== wanted) $("favicon").href = wanted;
  }

  function call(text) {
    unseen = unwatched();
    if (sound.checked) chime();
    if (notify.checked && unseen) showNotification(text);
    mark();
  }

  on("table:updated", () => {
    const now = { ...$("table").dataset };
    const moved = now.seq !== last.seq;
    if (moved && now.turn === "yours" && (last.turn !== "yours" || unwatched())) call(words.turn);
    else if (moved && now.status === "finished") call(words.over);
    else mark();
    last = now;
  });
  on("clock:short", ({ detail }) => call(detail));
  on("sidebar:news", (event) => {
    call(event.detail);
    if (sound.checked) event.preventDefault();
  });

  function seen() {
    if (unwatched()) return;
    unseen = false;
    notification?.close();
    mark();
  }
  addEventListener("focus", seen);
  on("visibilitychange", seen);
  addEventListener("click", unlockAudio);
  addEventListener("storage", ({ key }) => /sound|notify/.test(key) && readSwitches());

  sound.addEventListener("change", () => stored("hemloch-sound", sound.checked) && chime());
  notify.addEventListener("change", async () => {
    let refusal = "";
    if (notify.checked && (await Notification.requestPermission()) !== "granted") {
      refusal = words.blocked;
    } else if (notify.checked && !showNotification(words.sample)) {
      refusal = words.refused;
    }
    notify.checked = stored("hemloch-notify", notify.checked && !refusal);
    $("alert-hint").textContent = refusal;
  });

  if (!canNotify) {
    notify.disabled = true;
    $("alert-hint").textContent = isSecureContext ? words.missing : words.insecure;
  }
  readSwitches();
  $("alerts").hidden = false;
  mark();
})();
