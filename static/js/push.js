// Subscribes this browser to the server's alerts, which reach it with the site closed.
const push = (() => {
  const possible = isSecureContext && "serviceWorker" in navigator && "PushManager" in window;
  const found = async () => (possible ? navigator.serviceWorker.getRegistration() : undefined);

  function send(subscription) {
    const { endpoint, keys } = subscription.toJSON();
    const key = btoa(String.fromCharCode(...new Uint8Array(subscription.options.applicationServerKey)));
    return fetch("/alerts/subscribe", { method: "POST", body: new URLSearchParams({ endpoint, ...keys, key }) });
  }

  async function fresh(pushManager) {
    const applicationServerKey = await (await fetch("/alerts/key")).text();
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  }

  // It gives nothing once subscribed, the server's reason if that refuses, and `otherwise` at any other failure.
  async function subscribe(otherwise) {
    try {
      await navigator.serviceWorker.register("/worker.js");
      const { pushManager } = await navigator.serviceWorker.ready, held = await pushManager.getSubscription();
      let answer = held && (await send(held));
      if (!held || answer.status === 409) {
        await held?.unsubscribe();
        answer = await send(await fresh(pushManager));
      }
      return answer.ok ? "" : answer.status < 500 ? await answer.text() : otherwise;
    } catch {
      return otherwise;
    }
  }

  // Either half is enough: a push service answers 410 for a subscription that its browser has ended.
  const unsubscribe = () =>
    Promise.allSettled([
      fetch("/alerts/unsubscribe", { method: "POST" }),
      found().then(async (worker) => (await worker?.pushManager.getSubscription())?.unsubscribe()),
    ]);

  async function dismiss(tag) {
    for (const shown of (await (await found())?.getNotifications({ tag })) ?? []) shown.close();
  }

  return { subscribe, unsubscribe, dismiss };
})();
