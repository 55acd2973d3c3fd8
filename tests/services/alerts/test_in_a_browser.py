import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, persistent_page
from tests.support.programs import eventually
from tests.support.push import raw
from tests.support.table import Player
from tests.support.visitors import press, sit_down

SUBSCRIBED = """(({ endpoint, keys, key }) => {
  const held = {
    toJSON: () => ({ endpoint, keys }),
    options: { applicationServerKey: new Uint8Array(key).buffer },
    unsubscribe: async () => sessionStorage.removeItem("subscribed"),
  };
  PushManager.prototype.subscribe = async () => ((sessionStorage.subscribed = 1), held);
  PushManager.prototype.getSubscription = async () => (sessionStorage.subscribed ? held : null);
})(%s)"""
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const opened = new Promise((done) => (clients.openWindow = done));
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  return opened;
}"""


def test_alerts_are_offered_after_a_move_and_the_worker_shows_and_opens_one(
    pushing, service, browser, tmp_path
):
    inbox = service.inbox(pushing.http.get("/alerts/key").text)
    given = {"endpoint": inbox.endpoint, "keys": inbox.keys, "key": list(raw(inbox.key))}
    with persistent_page(browser, tmp_path, viewport=PHONE, permissions=["notifications"]) as page:
        page.add_init_script(SUBSCRIBED % json.dumps(given))
        match = sit_down(page, pushing, first="blue")
        devtools, workers = page.context.new_cdp_session(page), []
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        expect(page.locator("#alert-offer")).to_be_hidden()
        assert not page.context.service_workers
        Player(page).move()
        press(page, "Yes")
        expect(page.locator("#told")).to_contain_text("even with this site closed")

        page.goto(f"{pushing.url}/about")
        match.move()
        (message,) = eventually(lambda: inbox.messages)
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda it: workers.extend(it["registrations"]),
        )
        devtools.send("ServiceWorker.enable")
        eventually(lambda: page.evaluate("1") and workers)
        delivery = {"registrationId": workers[0]["registrationId"], "data": json.dumps(message)}
        devtools.send("ServiceWorker.deliverPushMessage", {"origin": pushing.url, **delivery})
        (worker,) = page.context.service_workers
        shown = (
            "registration.getNotifications().then((all) => all.map((it) => [it.title, it.body]))"
        )
        assert eventually(lambda: worker.evaluate(shown)) == [["Your turn", "Against Orange."]]
        assert worker.evaluate(TAP) == f"/m/{match.id}"
        assert page.evaluate("caches.keys()") == []

        page.goto(f"{pushing.url}/me/account")
        page.get_by_label("Send a notification").uncheck()
        stored = f"SELECT 1 FROM subscriptions WHERE endpoint = '{inbox.endpoint}'"
        eventually(lambda: page.evaluate("1") and not pushing.sql(stored))


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("Object.defineProperty(self, 'isSecureContext', { value: false })", "plain http"),
        ("delete self.Notification; navigator.standalone = false", "Add to Home Screen"),
    ],
)
def test_where_push_cannot_work_the_page_says_why(server, new_page, script, told):
    page = new_page()
    page.add_init_script(script)
    page.goto(f"{server.url}/me/account")
    expect(page.locator("#alert-hint")).to_contain_text(told)
    expect(page.get_by_label("Send a notification")).to_be_disabled()
