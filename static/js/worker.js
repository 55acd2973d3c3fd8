// Shows alerts while the site is closed. It handles no fetch, so it can cache no page.
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  // A match has one notification, which the next replaces.
  event.waitUntil(registration.showNotification(title, { body, tag: url, renotify: true, icon: "/static/art/app-192.png" }));
});

async function openMatch(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  return tab ? tab.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMatch(event.notification.tag));
});

// The push service has replaced the subscription, and the next page may be days away.
async function subscribeAgain({ options }) {
  const { endpoint, keys } = (await registration.pushManager.subscribe(options)).toJSON();
  const key = btoa(String.fromCharCode(...new Uint8Array(options.applicationServerKey)));
  await fetch("/alerts/subscribe", { method: "POST", body: new URLSearchParams({ endpoint, ...keys, key }) });
}
addEventListener("pushsubscriptionchange", (event) => event.oldSubscription && event.waitUntil(subscribeAgain(event.oldSubscription)));
