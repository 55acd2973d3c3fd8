// Edits to a card set that the server has yet to confirm. They outlive the page, where a browser
// has storage. Each bears its writer's count, so sending one late or twice does no harm.
const outbox = (() => {
  const PREFIX = "hemloch-unsent ";
  const REFUSED_FOR_GOOD = [400, 404, 413, 422];
  const keyOf = ({ address, writer }) => `${PREFIX}${address} ${writer}`;

  // False if it could not be stored.
  function keep(edit) {
    try {
      localStorage.setItem(keyOf(edit), JSON.stringify(edit));
      return true;
    } catch {
      return false;
    }
  }

  function drop(edit) {
    try {
      if (JSON.parse(localStorage.getItem(keyOf(edit)))?.body === edit.body) localStorage.removeItem(keyOf(edit));
    } catch {}
  }

  // The oldest first.
  function waiting(set) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${set}/`));
      return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => a.at - b.at);
    } catch {
      return [];
    }
  }

  // `page` is the card's page once it is saved; `refusal` is why it never will be, or not as things are.
  async function send(edit) {
    try {
      const answer = await fetch(edit.address, {
        method: "POST",
        body: new URLSearchParams(edit.body),
        headers: { "HX-Request": "true" },
        keepalive: true,
        signal: AbortSignal.timeout(10_000),
      });
      const text = await answer.text();
      const ours = answer.headers.get("content-type")?.startsWith("text/plain");
      // A network's own sign-in page answers 200 too.
      const saved = answer.ok && text.includes(`action="${edit.address}"`);
      const hopeless = ours && REFUSED_FOR_GOOD.includes(answer.status);
      if (saved || hopeless) drop(edit);
      return { page: saved && text, refusal: ours && answer.status < 500 && text, hopeless };
    } catch {
      return {};
    }
  }

  return { keep, waiting, send };
})();
