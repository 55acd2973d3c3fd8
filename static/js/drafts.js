// A half-made move and a half-typed line outlive a reload, or a look at another page.
(() => {
  const keep = tabStorage("draft");
  const position = () => `${$("table").dataset.seq} ${$("move").elements.taken?.value ?? ""}`;
  const drafted = () => $("move").querySelector("input[name=steps]")?.value ?? "";

  on("htmx:after:swap", ({ detail: { ctx } }) => {
    if (ctx.request?.form?.id !== "move") return;
    const { name, value } = ctx.request.submitter ?? {};
    keep({ at: position(), steps: drafted(), hold: name === "hold" && !cardsShown() ? value : "" });
  });
  // A move that was never made may name a card of the Cohort.
  const dropIfStale = () => keep().at === position() || keep({ at: "", steps: "", hold: "" });
  on("table:updated", dropIfStale);
  addEventListener("pagehide", () => keep({ text: $("chat-text")?.value }));

  const draft = keep(new URLSearchParams(location.search).has("keep") ? { at: "" } : {});
  dropIfStale();
  if (draft.text && $("chat-text")) $("chat-text").value ||= draft.text;
  if (draft.at === position() && (draft.steps || draft.hold) && !drafted()) {
    const field = (tag, name, value) => $("move").appendChild(Object.assign(document.createElement(tag), { name, value, hidden: true }));
    const added = [field("input", "steps", draft.steps), field("button", "hold", draft.hold)];
    on("htmx:finally:request", ({ detail: { ctx } }) => ctx.request.submitter === added[1] && added.forEach((it) => it.remove()));
    $("move").requestSubmit(added[1]);
  }
})();
