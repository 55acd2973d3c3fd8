"""Saving, testing and removing a webhook, and sending its alerts. Nothing leaves the process."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

from hypothesis.stateful import invariant

from hemloch.model.webhooks import STOPPED
from hemloch.runtime.ids import new_id
from hemloch.runtime.push import PushClient, PushResult
from hemloch.services.alerts import sending, webhooks
from hemloch.services.players.devices import NewDevice
from hemloch.storage import schema
from tests.use_cases.world import World, action, awaited

ORIGIN = "http://hemloch.invalid"


class WebhookActions(World):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.removed_topics = set()

    @contextmanager
    def answering(self):
        """Gives the bodies that were posted."""
        posted, status = [], self.one_of([200, 200, 404, 503])

        async def answer(client, url, body, secrets):
            posted.append(body)
            return status, PushResult(retry=status == 503)

        with patch.object(PushClient, "post_json", answer):
            yield posted

    @action
    async def save_a_webhook(self):
        browser, topic = self.one_of(self.browsers), new_id()
        caller = browser.caller if self.often() else browser.earlier
        was, who = await webhooks.find(self.runtime, caller), NewDevice("client", caller, key=topic)
        if session := await self.send(webhooks.save, caller, who, ORIGIN, topic):
            browser.session = session
            await self.recognise(browser)
            self.asks(caller := browser.caller, offer=True)
        assert (await webhooks.find(self.runtime, caller)).secret == topic
        self.removed_topics |= {was.secret} if was else set()

    @action
    async def try_or_remove_a_webhook(self):
        owners = {it.player_id for it in await self.rows(schema.webhooks)}
        caller = self.one_of(it for it in self.callers() if it.owner.digest in owners)
        topic = (await webhooks.find(self.runtime, caller)).secret
        if self.often():
            with self.answering() as posted:
                await self.send(webhooks.send_test, caller, "client", ORIGIN)
            assert {it["topic"] for it in posted} == {topic}
        else:
            await self.send(webhooks.remove, caller)
            self.removed_topics.add(topic)

    @action
    async def send_alerts(self):
        running = [it for it in await self.rows(schema.webhooks) if it.state not in STOPPED]
        with self.answering() as posted:
            await sending.send_due(self.runtime)
            await asyncio.gather(*self.runtime.tasks.running("alert").values())
        assert {it["topic"] for it in posted} <= {it.url.rpartition("/")[2] for it in running}
        assert all(it.due > self.uptime for it in await self.rows(schema.alerts))

    @invariant()
    @awaited
    async def no_webhook_outlasts_its_removal_or_its_player(self):
        for row in await self.rows(schema.webhooks):
            assert row.url.rpartition("/")[2] not in self.removed_topics
            assert row.player_id not in self.deleted
            assert row.state in STOPPED or row.player_id not in self.suspended
