// Helpers that the other scripts share, and rules for every htmx request and swap.
const $ = (id) => document.getElementById(id);
const on = (name, listener) => document.addEventListener(name, listener);
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));
const hasModifierKey = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
const isUnanswered = (ctx) => !ctx.fresh && !ctx.reloads && !ctx.hx?.redirect;

// True while a hot-seat player's secret cards are shown. No script may store anything from such a table.
const cardsShown = () => Boolean($("fields").querySelector("[name=show]"));

// A table's regions are swapped out of band, each by its id. `data-region` is its version.
const REGIONS = "[data-region]:outerMorph";
const regions = () => [...$("table").querySelectorAll("[data-region]:not(.explanation *)")];
const idIn = (html) => html.match(/^\s*<\w+ id="([\w-]+)"/)?.[1];
const byId = (elements) => Object.fromEntries(elements.map((html) => [idIn(html), html]));
const regionsHeader = () => ({ "Hemloch-Regions": regions().map((it) => it.dataset.region).join(" ") });

// What this tab remembers about this page. Without storage it lasts as long as the page.
function tabStorage(name) {
  const key = `hemloch-${name} ${location.pathname}`;
  let kept = {};
  return (changes) => {
    kept = { ...kept, ...changes };
    try {
      kept = { ...JSON.parse(sessionStorage.getItem(key)), ...changes };
      sessionStorage.setItem(key, JSON.stringify(kept));
    } catch {}
    return kept;
  };
}

const filled = (text, parts) => text.replace(/\{(\w+)\}/g, (_, name) => parts[name]);

// How far the server's uptime is ahead of `performance.now()`. It throws if no answer comes in time.
async function uptimeOffset(patienceMs) {
  const sent = performance.now();
  const uptime = await (await fetch("/uptime", { signal: AbortSignal.timeout(patienceMs) })).json();
  return uptime - (sent + performance.now()) / 2;
}

// Must give the same text as `countdown` in wording/times.py.
function clockFace(left, messages) {
  const seconds = Math.ceil(left / 1000), whole = (unit, most) => Math.floor(seconds / unit) % most;
  const parts = { days: whole(86400, Infinity), hours: whole(3600, 24), minutes: whole(60, 60) };
  if (seconds >= 3600) return filled(parts.days ? messages.days : messages.hours, parts);
  return `${parts.minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function showBanner(id, text, tone = "error") {
  if ($(id).textContent !== text) $(id).textContent = text;
  $(id).className = text ? `notice ${tone}` : "";
}

// `decide(fresh, ctx, tasks)` returns what to do once the element is swapped, or nothing to keep the old one.
function onSwap(id, decide) {
  on("htmx:before:swap", (event) => {
    const { ctx, tasks } = event.detail;
    if (ctx.fresh?.id === id && !(ctx.after = decide(ctx.fresh, ctx, tasks))) event.preventDefault();
  });
}

on("htmx:config:request", (event) => {
  const unasked = ["every", "visibilitychange"].includes(event.detail.ctx.sourceEvent.type);
  if (unasked && document.hidden) event.preventDefault();
});

// Swap an element only for a new one with the same id, never for an error page.
on("htmx:before:swap", (event) => {
  const { ctx, tasks: [task] } = event.detail;
  ctx.fresh = task?.fragment.getElementById(task.target.id);
  if (ctx.fresh) return ctx.fresh.querySelectorAll("noscript").forEach((each) => each.remove());
  event.preventDefault();
  // Signed out, or the match is gone or damaged: the page itself says which.
  const { status, headers } = ctx.response ?? {};
  ctx.reloads = [401, 404, 409].includes(status) && headers.get("content-type").startsWith("text/html");
  if (ctx.reloads) location.reload();
});
on("htmx:after:swap", ({ detail: { ctx } }) => ctx.after?.());

htmx.process(document.body);
