"""A restore into a live database brings back deleted matches, and nothing that was taken away."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial
from unittest.mock import AsyncMock

import pytest
from msgspec.structs import replace

from hemloch.engine import SEATS
from hemloch.formats.bot_mark import marked
from hemloch.formats.shipped import default_cards
from hemloch.model.alerts import Subscription
from hemloch.model.clock import DAY
from hemloch.model.credentials import CredentialKind
from hemloch.model.leagues.league import Options
from hemloch.model.moderation import Sanction
from hemloch.model.names import DELETED_NAME
from hemloch.model.puzzles import daily_number
from hemloch.model.repetition import Repetition
from hemloch.model.streaks import Today
from hemloch.runtime.clock import now
from hemloch.runtime.context import open_runtime
from hemloch.services import cardsets
from hemloch.services.admin import actions, sanctions
from hemloch.services.admin import reports as admin_reports
from hemloch.services.editor import sets
from hemloch.services.hosting import maintenance
from hemloch.services.leagues import membership, organiser
from hemloch.services.matches import chat, reporting, seating
from hemloch.services.players import (
    accounts,
    blocking,
    deletion,
    device_links,
    devices,
    follow_ups,
    streaks,
)
from hemloch.services.ratings import recalculation
from hemloch.settings import Settings
from hemloch.storage import leagues, progress, repetitions, schema, subscriptions
from hemloch.storage.connection import parse_url
from hemloch.storage.migrations import migrate
from tests.support.admin import ADDRESS
from tests.support.editor import HOUSE
from tests.support.matches import SeatedMatch, new_browser
from tests.support.progress import made_up_losses
from tests.support.rated_play import (
    SeatedLeague,
    match_request,
    named_players,
    ratings_of,
    start_match,
    win_match,
)

pytestmark = pytest.mark.anyio

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class Backup:
    def __init__(self, runtime, file):
        self.runtime, self.file = runtime, file
        maintenance.backup(runtime.settings, file, True, lambda count: None)

    async def restore(self, into=None):
        """How many matches came back."""
        settings = (into or self.runtime).settings
        merged = await asyncio.to_thread(maintenance.restore, settings, self.file, lambda n: None)
        return merged.added


@pytest.fixture
def backup(runtime, tmp_path, monkeypatch):
    monkeypatch.setattr(deletion, "require_password", AsyncMock())
    return lambda name="backup.db": Backup(runtime, tmp_path / name)


async def contents(runtime):
    tables = schema.metadata.sorted_tables
    return await runtime.db.read(lambda it: {t.name: set(it.execute(t.select())) for t in tables})


async def delete(runtime, *match_ids):
    for match_id in match_ids:
        await actions.delete(runtime, match_id, ADDRESS)


async def prune_later(runtime, monkeypatch):
    monkeypatch.setattr(maintenance, "now", lambda: now() + 2 * DAY)
    await asyncio.to_thread(maintenance.prune, runtime.settings, 1, True)


async def signed_in(runtime, browser, player):
    who = devices.NewDevice("client", browser)
    session = who.session(player.id)
    await runtime.db.write(partial(devices.add_device, player=player, who=who, session=session))
    return await devices.recognise(runtime, browser, session)


async def subscribe(runtime, device):
    kept = Subscription(f"of {device}", device, "https://push.test", "", "", "", "", now())
    await runtime.db.write(partial(subscriptions.save, subscription=kept))


async def test_a_bot_comes_back_as_one_unless_a_person_has_its_name(runtime, backup, lite):
    for name in ("Raven", "Crow"):
        await accounts.register(runtime, name, "a long wait", devices.NewDevice("client"), bot=True)
    await named_players(lite, "crow")
    await backup().restore(into=lite)
    found = [await accounts.require_by_name(lite, it) for it in ("Raven", "Crow")]
    assert [(it.name, it.bot) for it in found] == [(marked("Raven"), True), ("crow", False)]


async def test_what_was_taken_away_stays_away(runtime, backup):
    club, (zed,) = await SeatedLeague.gather(runtime, 3), await named_players(runtime, "Zed")
    ada, guest = club.organiser, new_browser()
    phone = await signed_in(runtime, new_browser(), ada.player)
    for device in (phone.device, guest.digest):
        await subscribe(runtime, device)
    for name in ("B", "Zed"):
        await blocking.block(runtime, ada, name)
    await cardsets.install(runtime, replace(default_cards(), id="ours"))
    kept, *_ = [await sets.create(runtime, it, HOUSE, "") for it in (ada, zed, guest)]
    for host in (zed, guest):
        await seating.create(runtime, replace(match_request(), mode="hotseat"), "client", host)
    saved = backup()

    await blocking.unblock(runtime, ada, "B")
    await cardsets.remove(runtime, "ours")
    await sets.delete(runtime, kept.id, ada)
    await devices.sign_out(runtime, ada, "others")
    await runtime.db.write(partial(leagues.remove, league_id=club.id))
    for leaver in (zed, guest):
        await deletion.delete(runtime, leaver, "")
    before = await contents(runtime)
    assert await saved.restore() == 0
    assert await contents(runtime) | {"deletions": None} == before | {"deletions": None}


async def test_practice_progress_and_streaks_come_back_but_not_a_leavers(runtime, backup):
    players = ada, zed = await named_players(runtime, "Ada", "Zed")
    match = await runtime.matches.fetch(await win_match(runtime, ada, zed))
    today, losses = Today(now()), dict.fromkeys(SEATS, made_up_losses())
    await runtime.db.write(progress.save_losses, match.id, losses, now())
    for step, it in enumerate(players):
        await streaks.record_solved(runtime, it.player.id, daily_number(today.day), today)
        tried = Repetition(match.id, step, match.seat_held_by(it), solved=1)
        await runtime.db.write(repetitions.change, it, tried, lambda it: it)
    saved, before = backup(), await contents(runtime)
    tables = "review_summaries", "repetitions", "puzzle_streaks"
    assert [len(before[it]) for it in tables] == [2, 2, 2]

    await delete(runtime, match.id)
    await saved.restore()
    restored = await contents(runtime)
    assert [restored[it] for it in tables] == [before[it] for it in tables]

    await delete(runtime, match.id)
    await deletion.delete(runtime, zed, "")
    await saved.restore()
    after = await contents(runtime)
    for table in tables[:2]:
        assert [it.seat for it in after[table]] == [match.seat_held_by(ada)]
    assert [it.player_id for it in after["puzzle_streaks"]] == [ada.player.id]


@pytest.mark.parametrize("deleted_first", [True, False])
async def test_a_match_comes_back_without_whoever_has_left(runtime, backup, deleted_first):
    (ada, zed), guest = await named_players(runtime, "Ada", "Zedekiah"), new_browser()
    won, running = await win_match(runtime, ada, zed), await start_match(runtime, zed, ada)
    casual = await start_match(runtime, ada, guest, rated=False)
    challenge, _ = await seating.create(runtime, match_request(challenge="Zedekiah"), "client", ada)
    ids = won, running, casual, challenge.id
    for match_id, speaker in ((won, zed), (running, zed), (casual, guest)):
        await chat.say(runtime, match_id, speaker, "Parting words")
    await chat.say(runtime, won, ada, "Farewell")
    saved, rating = backup(), await ratings_of(runtime, ada)

    await delete(runtime, *ids * deleted_first)
    for leaver in (zed, guest):
        await deletion.delete(runtime, leaver, "")
    await delete(runtime, *ids * (not deleted_first))
    assert await saved.restore() == 4

    stored = str(await contents(runtime) | {"audit": None}).lower()
    assert [it for it in ("zedek", "guest", "parting", "farewell") if it in stored] == ["farewell"]
    matches = [await runtime.matches.fetch(it) for it in ids]
    assert [(it.orange, it.blue, it.is_open, it.damage) for it in matches] == [
        ("Ada", DELETED_NAME, False, None),
        (DELETED_NAME, "Ada", False, None),
        ("Ada", DELETED_NAME, False, None),
        ("Ada", "", False, None),
    ]
    assert all(
        it.seat_held_by(ada) and not it.seat_held_by(zed) and not it.seat_held_by(guest)
        for it in matches
    )
    await recalculation.catch_up(runtime)
    assert await ratings_of(runtime, ada) == rating


async def test_a_match_comes_back_as_moderated(runtime, backup):
    ada, cheat = await named_players(runtime, "Ada", "Rude")
    won, running = await win_match(runtime, cheat, ada), await start_match(runtime, ada, cheat)
    match = await chat.say(runtime, won, cheat, "Abuse")
    await reporting.report(runtime, match, ada, "An engine", "client")
    saved = backup()

    await actions.hide_chat_line(runtime, won, 1, ADDRESS)
    await admin_reports.close(runtime, await reporting.own_report(runtime, match, ada), ADDRESS)
    await delete(runtime, won, running)
    await blocking.block(runtime, ada, "Rude")
    for sanction in (Sanction.VOID, Sanction.RENAME, Sanction.SUSPEND):
        await sanctions.impose(runtime, cheat.player, sanction, "Cheating", ADDRESS, "Plain")
    assert await saved.restore() == 2

    match, stored = await runtime.matches.fetch(won), await contents(runtime)
    assert (match.orange, match.chat[0].hidden, match.muted) == ("Plain", True, "blue")
    assert not (await reporting.own_report(runtime, match, ada)).open
    assert (match.voided, stored["scores"]) == (True, set())
    assert not (await runtime.matches.fetch(running)).is_open


@sqlite_only
async def test_a_revoked_or_signed_out_seat_stays_so(runtime, backup):
    lost, (ada, bob), tablet = (
        await SeatedMatch.create(runtime),
        await named_players(runtime, "A", "B"),
        new_browser(),
    )
    shared = await start_match(runtime, ada, bob)
    await seating.claim(runtime, shared, await seating.seat_link(runtime, shared, ada), tablet)
    await seating.seat_link(runtime, shared, ada)
    saved = backup()

    await actions.new_link(runtime, lost.id, "orange", ADDRESS)
    await delete(runtime, lost.id, shared)
    await devices.sign_out(runtime, ada, "others")
    assert await saved.restore() == 2

    assert [(await lost.now()).seat_held_by(it) for it in (lost.orange, lost.blue)] == [
        None,
        "blue",
    ]
    held = (await runtime.matches.fetch(shared)).credentials
    assert {it.kind for it in held if it.seat == "orange"} == {CredentialKind.PLAYER}


@sqlite_only
async def test_what_prune_took_comes_back_to_whoever_has_it_now(runtime, backup, monkeypatch):
    club, browser = await SeatedLeague.gather(runtime, 3, start=False), new_browser()
    ada, leaver, deleted = club.players
    session = await device_links.issue(runtime, browser, devices.NewDevice("client", browser))
    guest, match = (
        await devices.recognise(runtime, browser, session),
        await SeatedMatch.create(runtime),
    )
    copy = await sets.create(runtime, match.orange, HOUSE, "")
    saved = backup()

    await membership.leave(runtime, club.id, leaver)
    await deletion.delete(runtime, deleted, "")
    await prune_later(runtime, monkeypatch)
    assert not (await devices.recognise(runtime, browser, session)).player
    await signed_in(runtime, match.orange, ada.player)
    assert await saved.restore() == 1
    await follow_ups.finish_pending(runtime)

    assert (await devices.recognise(runtime, browser, session)).player == guest.player
    assert [it.name for it in (await club.now()).members] == ["A"]
    assert [(await match.now()).seat_held_by(it) for it in (ada, match.orange)] == ["orange", None]
    assert (await sets.find(runtime, copy.id, ada)).is_owned_by(ada)


@sqlite_only
async def test_the_record_moves_with_a_backup_and_spares_what_was_made_again(
    runtime, backup, new_database
):
    ada, _, zed = await named_players(runtime, "Ada", "Bob", "Zed")
    await blocking.block(runtime, ada, "Bob")
    older = backup("older.db")
    await deletion.delete(runtime, zed, "")
    await blocking.unblock(runtime, ada, "Bob")
    await blocking.block(runtime, ada, "Bob")
    async with open_runtime(Settings(new_database(), "token")) as moved:
        await backup().restore(into=moved)
        assert await contents(moved) == await contents(runtime)
        await older.restore(into=moved)
        assert await contents(moved) == await contents(runtime)


@sqlite_only
async def test_a_player_who_left_before_the_record_began_is_known_by_their_matches(runtime, backup):
    ada, zed = await named_players(runtime, "Ada", "Zed")
    _, lost = await start_match(runtime, ada, zed), await start_match(runtime, zed, ada)
    saved = backup()
    await deletion.delete(runtime, zed, "")
    await delete(runtime, lost)
    await runtime.db.write(lambda it: it.execute(schema.deletions.delete()))
    assert await saved.restore() == 1
    assert [it.name for it in (await contents(runtime))["players"]] == ["Ada"]
    assert (await runtime.matches.fetch(lost)).orange == DELETED_NAME


def test_a_set_that_was_withdrawn_before_the_record_began_is_known_by_the_audit_log(
    new_database, tmp_path
):
    settings, file = Settings(new_database(), "token"), tmp_path / "backup.db"
    migrate(url := parse_url(settings.database_url), to="0009")
    with closing(sqlite3.connect(url.database, isolation_level=None)) as earlier:
        earlier.execute("INSERT INTO card_sets VALUES ('ours', '', '', 0), ('lost', '', '', 0)")
        maintenance.backup(settings, file, False, lambda count: None)
        earlier.execute("DELETE FROM card_sets")
        earlier.execute("INSERT INTO audit VALUES ('1', 'withdraw-set', NULL, 'ours', '', 0)")
        maintenance.restore(settings, file, lambda count: None)
        assert earlier.execute("SELECT id FROM card_sets").fetchall() == [("lost",)]


async def test_a_key_comes_back_with_its_match_or_league(runtime, backup, new_database):
    (ada,) = await named_players(runtime, "Ada")
    league = organiser.NewLeague("Dusk", "swiss", Options(default_cards()))

    async def create_both(runtime):
        match, _ = await seating.create(runtime, match_request(), "client", ada, "a key")
        return match.id, (await organiser.create(runtime, league, ada, "client", "a key")).id

    made, saved, empty = await create_both(runtime), backup(), new_database("sqlite")
    migrate(parse_url(empty))
    async with open_runtime(Settings(empty), True) as other:
        assert await saved.restore(other) == 1
        assert await create_both(other) == made
