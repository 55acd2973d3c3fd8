import asyncio
from dataclasses import replace

import pytest

from app.services import keys, offers, seating
from app.services.admin import actions, audit, sessions
from app.services.core import open_core
from app.services.match import Caller
from app.services.refusal import Refusal, Unavailable
from app.storage import audit as stored_audit
from app.storage.matches import CHAT_LOADED
from tests.support.admin import ADDRESS, Played, sql
from tests.support.server import ADMIN_TOKEN

pytestmark = pytest.mark.anyio


def browser():
    return Caller.holding("browser", keys.new_secret())


async def audited(core):
    return sorted((line.action, line.detail) for line in (await audit.lines(core)).items)


async def test_a_new_link_revokes_every_way_into_that_seat_alone(core):
    played, phone, finder = await Played.create(core), browser(), browser()
    blue = played.callers["blue"]
    await seating.claim(core, played.id, await seating.seat_link(core, played.id, blue), phone)
    unused = await seating.seat_link(core, played.id, blue)
    link = await actions.new_link(core, played.id, "blue", ADDRESS)
    with pytest.raises(Refusal, match="used or replaced"):
        await seating.claim(core, played.id, unused, browser())
    await seating.claim(core, played.id, link, finder)
    match = await core.reload(played.id)
    assert [match.you(it) for it in (finder, phone, played.callers["orange"])] == [
        "blue",
        None,
        "orange",
    ]
    with pytest.raises(Refusal, match="not known"):
        match.you(blue)
    assert await audited(core) == [("new-link", "blue")]


async def test_a_waiting_hosts_new_link_replaces_the_invite(core):
    played, host = await Played.create(core, join=False), browser()
    with pytest.raises(Refusal, match="choose orange"):
        await actions.new_link(core, played.id, "blue", ADDRESS)
    link = await actions.new_link(core, played.id, "orange", ADDRESS)
    match = await seating.claim(core, played.id, link, host)
    with pytest.raises(Refusal, match="not for this match"):
        await seating.join(core, played.id, "Blue", played.invite)
    match, _ = await seating.join(core, played.id, "Blue", seating.invite_of(match, host))
    assert match.status == "playing"


async def test_an_action_sent_twice_happens_once(core):
    played, finder = await Played.create(core, "hotseat"), browser()
    await offers.say(core, played.id, played.callers["orange"], "Rude")
    for action in (
        lambda: actions.hide(core, played.id, 1, ADDRESS),
        lambda: actions.close(core, played.id, "Abandoned", ADDRESS),
        lambda: actions.new_link(core, played.id, "both", ADDRESS, "form"),
    ):
        link, again = await asyncio.gather(action(), action())
    assert link == again
    await seating.claim(core, played.id, link, finder)
    with pytest.raises(Refusal, match="used or replaced"):
        await action()
    assert (await core.fetch(played.id)).held_by(finder) == "both"
    assert [action for action, _ in await audited(core)] == ["close", "hide-chat", "new-link"]


async def test_any_chat_line_can_be_hidden_however_old(core):
    played = await Played.create(core)
    for number in range(CHAT_LOADED + 1):
        await offers.say(core, played.id, played.callers["blue"], f"Line {number}")
    for number in (1, 50):
        await actions.hide(core, played.id, number, ADDRESS)
        assert (await actions.chat_line(core, played.id, number)).hidden
    assert [said.number for said in (await core.fetch(played.id)).chat if said.hidden] == [50]


async def test_no_action_lands_without_its_audit_line(core, monkeypatch):
    def fail(connection, line):
        raise Unavailable

    played = await Played.create(core)
    before = await offers.say(core, played.id, played.callers["blue"], "Hello")
    monkeypatch.setattr(stored_audit, "add", fail)
    for action in (
        actions.close(core, played.id, "Abandoned", ADDRESS),
        actions.new_link(core, played.id, "blue", ADDRESS),
        actions.hide(core, played.id, 1, ADDRESS),
        actions.delete(core, played.id, ADDRESS),
    ):
        with pytest.raises(Unavailable):
            await action
    after = await core.reload(played.id)
    assert (after.row, after.chat) == (before.row, before.chat)


async def test_a_session_is_shared_by_servers_until_it_expires_or_the_token_changes(core):
    secret = await sessions.sign_in(core, f" {ADMIN_TOKEN}\n", ADDRESS)
    for token, signed_in in ((ADMIN_TOKEN, True), ("another", False)):
        async with open_core(replace(core.settings, admin_token=token), migrated=True) as other:
            assert await sessions.is_signed_in(other, secret) is signed_in
    await sql(core, f"UPDATE admin_sessions SET expires_at = {keys.now()}")
    assert not await sessions.is_signed_in(core, secret)
