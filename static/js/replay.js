// Moves between a replay's positions without a reload. Each is a page of its own on the server.
const form = document.getElementById("slide");
const slider = form.elements.at;
const log = document.getElementById("log");
const stops = form.dataset.stops.split(" ").map(Number);
const pages = new Map();
let wanted = Number(form.dataset.at);
let shown = wanted;
let busy = false;
let renaming;

const moves = {
  first: () => stops[0],
  back: () => stops.findLast((stop) => stop < wanted) ?? wanted,
  forward: () => stops.find((stop) => stop > wanted) ?? wanted,
  last: () => stops.at(-1),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

function address(at) {
  const url = new URL(location);
  url.searchParams.set("at", at);
  return url;
}

// Resolves to null if the server cannot be reached; that answer is not remembered.
function load(at) {
  if (!pages.has(at)) {
    const text = fetch(address(at)).then((answer) => (answer.ok ? answer.text() : Promise.reject()));
    pages.set(at, text.catch(() => (pages.delete(at), null)));
  }
  return pages.get(at);
}

function showCurrentLine() {
  const line = log.querySelector(".now");
  if (!line) return;
  log.scrollTop += line.getBoundingClientRect().top - log.getBoundingClientRect().top - log.clientHeight / 3;
}

function draw(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement.id;
  for (const part of page.querySelectorAll("[data-part]")) {
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  showCurrentLine();
  // Safari throws if the address changes too often, as it would under a held key.
  clearTimeout(renaming);
  renaming = setTimeout(() => history.replaceState(null, "", address(shown)), 120);
}

// One request at a time, always for the latest wish, so a dragged slider builds no queue.
async function go(at) {
  slider.value = wanted = at;
  if (busy) return;
  busy = true;
  while (shown !== wanted) {
    const target = wanted;
    const html = await load(target);
    if (html) {
      shown = target;
      draw(html);
    } else {
      slider.value = wanted = shown;
      document.getElementById("said").textContent = "The server cannot be reached. Try again in a moment.";
    }
  }
  busy = false;
  load(moves.forward());
}

const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("click", (event) => {
  const to = event.target.closest("[data-go]")?.dataset.go;
  if (!to || modified(event)) return;
  event.preventDefault();
  go(to in moves ? moves[to]() : Number(to));
});

document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || modified(event)) return;
  event.preventDefault();
  go(moves[keys[event.key]]());
});

slider.addEventListener("input", () => go(Number(slider.value)));
showCurrentLine();
load(moves.forward());
