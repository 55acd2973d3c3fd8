// Fetches what each pick would change before it is made, and then answers the pick from memory.
(() => {
  const AT_ONCE = 32;
  // A table is the HTML of each of its regions, by id. `tables` has one for each draft.
  const tables = new Map();
  let position, asking, shown;

  const fields = () => [...$("fields").children].map(({ name, value }) => [name, value]);

  function draftAfter({ name, value }) {
    const steps = $("fields").querySelector("[name=steps]")?.value.split(",") ?? [];
    return { steps: `${[...steps, value]}|`, hold: `${steps}|${value}`, keep: `${steps.slice(0, value)}|`, show: `${steps}||${value}` }[name];
  }

  // It runs before any other script has touched the fresh regions.
  function noteShown(ctx) {
    const now = `${$("table").dataset.seat} ${fields().filter(([name]) => name !== "steps")}`;
    if (now !== position) tables.clear();
    position = now;
    const read = () => [["table", $("table").cloneNode().outerHTML], ...regions().map((it) => [it.id, it.outerHTML])];
    shown = ctx?.prefetched ?? Object.fromEntries(read());
    if ($("undo")?.disabled && $("notice").hidden) tables.set("|", shown);
  }

  async function prefetch() {
    asking?.abort();
    // Hide cards comes first: the device may be handed over as soon as it is tapped.
    const picks = ["#curtain[value='0']", ".pick:not([name=show]), #undo:enabled"].flatMap((it) => [...$("move").querySelectorAll(it)]);
    const wanted = picks.filter((it) => !tables.has(draftAfter(it))).slice(0, AT_ONCE);
    if (!wanted.length) return;
    const drafts = wanted.map(draftAfter), before = shown, at = position;
    const query = new URLSearchParams([...fields(), ...wanted.map((it) => ["pick", `${it.name} ${it.value}`])]);
    try {
      asking = new AbortController();
      const answer = await fetch(`${$("move").getAttribute("action")}/prefetch?${query}`, { signal: asking.signal, headers: regionsHeader() });
      const sent = await answer.json();
      if (!answer.ok || at !== position) return;
      sent.picks.forEach((versions, index) => versions && tables.set(drafts[index], { ...before, ...byId(versions.map((it) => sent.regions[it])) }));
    } catch {
      // Each pick then asks the server, and the page says so if that fails too.
    }
  }

  on("htmx:before:request", ({ detail: { ctx } }) => {
    const { form, method, submitter } = ctx.request;
    // A hidden button is the one with which drafts.js restores a whole draft.
    const table = form?.id === "move" && method === "GET" && submitter?.hidden === false && tables.get(draftAfter(submitter));
    if (!table) return;
    const changed = Object.keys(table).filter((id) => id === "table" || table[id] !== shown[id] || !$(id).dataset.region);
    Object.assign(ctx, { prefetched: table, fetch: async () => new Response(changed.map((id) => table[id]).join("")) });
  });
  on("table:swapped", ({ detail: ctx }) => noteShown(ctx));
  on("table:updated", prefetch);
  on("stream:reconnected", prefetch);
  noteShown();
  prefetch();
})();
