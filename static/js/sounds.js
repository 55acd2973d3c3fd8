// Synthesises the site's sounds while the switch is on. Other scripts ask for one with the event `sound`.
(() => {
  const KEY = "hemloch-sound", HOLD_SECONDS = 0.4, choice = $("alert-sound");
  // From the least important to the most. A note is [hertz, start, length, volume, wave], with times in seconds.
  const SOUNDS = {
    pick: [[740, 0, 0.05, 0.05, "triangle"]],
    move: [[196, 0, 0.12, 0.16, "triangle"], [294, 0.07, 0.16, 0.1, "triangle"]],
    alert: [[587, 0, 0.45, 0.2], [880, 0.13, 0.45, 0.2]],
    seizure: [[220, 0, 1.4, 0.12], [440, 0, 1.1, 0.07], [523, 0, 0.8, 0.04], [1188, 0, 0.4, 0.02]],
    short: [[988, 0, 0.12, 0.16], [988, 0.18, 0.12, 0.16], [988, 0.36, 0.12, 0.16]],
  };
  const rank = (name) => Object.keys(SOUNDS).indexOf(name);
  let audio, ringing, asked, wanted, seq = $("table")?.dataset.seq;

  function read() {
    try {
      wanted = localStorage.getItem(KEY) === "true";
    } catch {}
    if (choice) choice.checked = wanted;
  }

  // A browser lets a page make sound only once it has been touched, so this runs on every touch.
  function unlock() {
    if (wanted) (audio ??= new AudioContext()).resume();
  }

  // Only one sound rings at a time. A new one ends the last, unless that matters more and has just begun.
  function play(name) {
    unlock();
    const now = audio.currentTime;
    if (ringing && rank(name) < rank(ringing.name) && now - ringing.began < HOLD_SECONDS) return;
    ringing?.output.gain.setTargetAtTime(0, now, 0.01);
    ringing = { name, began: now, output: new GainNode(audio) };
    ringing.output.connect(audio.destination);
    for (const [frequency, start, length, level, type] of SOUNDS[name]) {
      const at = now + start, tone = new OscillatorNode(audio, { frequency, type }), volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, at);
      volume.gain.linearRampToValueAtTime(level, at + 0.005);
      volume.gain.exponentialRampToValueAtTime(0.001, at + length);
      tone.connect(volume).connect(ringing.output);
      tone.start(at);
      tone.stop(at + length);
    }
  }

  // Several scripts may ask at one event, such as a move that brings a Seizure. The most important is heard.
  function ask(name) {
    if (!wanted) return;
    if (!asked) {
      queueMicrotask(() => {
        const chosen = asked;
        asked = null;
        play(chosen);
      });
    }
    if (rank(name) > rank(asked)) asked = name;
  }

  on("sound", ({ detail }) => ask(detail));
  on("clock:short", () => ask("short"));
  on("table:updated", () => {
    const before = seq;
    seq = $("table").dataset.seq;
    if (seq !== before && !document.hidden) ask("move");
  });
  addEventListener("submit", ({ submitter }) => submitter?.matches("#move :is(.pick, #undo)") && ask("pick"), true);
  addEventListener("click", unlock);
  addEventListener("storage", ({ key }) => key === KEY && read());

  choice?.addEventListener("change", () => {
    wanted = choice.checked;
    try {
      localStorage.setItem(KEY, wanted);
    } catch {}
    ask("alert");
  });
  read();
  if (choice) choice.closest("label").hidden = false;
})();
