"""Nobody's time runs while the tunnel keeps them out."""

import asyncio
from dataclasses import replace

import pytest

from hemloch.formats.shipped import default_cards
from hemloch.model.clock import PRESETS
from hemloch.runtime.clock import now
from hemloch.services.matches import seating, stranded
from hemloch.settings import Tunnel

pytestmark = pytest.mark.anyio


async def begin(runtime, clock):
    request = seating.NewMatch("remote", "Ann", default_cards(), pace=PRESETS[clock])
    match, host = await seating.create(runtime, request, "client")
    return (await seating.join(runtime, match.id, "Bea", match.invite_of(host)))[0]


def share(runtime, file, at):
    file.write_text("open")
    runtime.settings = replace(runtime.settings, tunnel=Tunnel("https://new.example", file, at))


async def test_clocks_wait_for_the_seat_to_act_but_not_for_ever(lite, tmp_path, monkeypatch):
    await begin(lite, "3d")
    share(lite, tmp_path / "tunnel", now() + 1)
    assert not await stranded.is_outage(lite)
    match = await begin(lite, "5+10")
    share(lite, tmp_path / "tunnel", now() + 1)
    assert await stranded.is_outage(lite)
    with monkeypatch.context() as later:
        later.setattr(stranded, "now", lambda: now() + stranded.GRACE_MS + 1000)
        assert not await stranded.is_outage(lite)
    lite.presence.touch(match.id, match.to_act)
    assert not await stranded.is_outage(lite)


async def test_clocks_are_stopped_once_the_tunnel_has_ended(lite, tmp_path, monkeypatch):
    share(lite, tmp_path / "tunnel", now())
    await begin(lite, "5+10")
    assert not await stranded.is_outage(lite)
    (tmp_path / "tunnel").write_text("")
    paused = asyncio.Event()
    monkeypatch.setattr(lite.uptime, "pause", lambda seconds: paused.set())
    stranded.start(lite)
    await paused.wait()
