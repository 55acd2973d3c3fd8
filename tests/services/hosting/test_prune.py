import pytest

from hemloch.model.clock import DAY, TimeControl
from hemloch.model.credentials import Caller
from hemloch.model.leagues.league import Options
from hemloch.runtime.clock import now
from hemloch.services.editor import sets
from hemloch.services.hosting import maintenance
from hemloch.services.leagues import organiser, rounds
from hemloch.services.matches import clocks, endings, reporting, seating
from hemloch.services.players import device_links, devices
from hemloch.storage.connection import open_engine, parse_url, writing
from hemloch.storage.migrations import migrate
from hemloch.storage.pruning import Prunable, idle_since
from hemloch.storage.schema import my_sets
from hemloch.web.pages.card_choice import UPLOADED
from tests.support.editor import HOUSE, choice_of, edit, start_set
from tests.support.matches import SeatedMatch, advance_uptime, new_browser
from tests.support.rated_play import SeatedLeague, match_request, named_players, start_match
from tests.support.server import hemloch
from tests.support.visitors import visitor

pytestmark = pytest.mark.anyio


@pytest.fixture
def prune(runtime, monkeypatch):
    """Two days on, what one day's pruning takes. It is what was offered, and nothing is left."""

    def pruned():
        def run(remove):
            found = maintenance.prune(runtime.settings, 1, remove)
            return {kind: set(ids) for kind, ids in found.items() if ids}

        assert run(remove=False) == {}
        with monkeypatch.context() as patch:
            patch.setattr(maintenance, "now", lambda: now() + 2 * DAY)
            offered = run(remove=False)
            assert run(remove=True) == offered
            assert run(remove=False) == {}
        return offered

    return pruned


async def ids_in(runtime, table):
    return await runtime.db.read(
        lambda it: set(it.exec_driver_sql(f"SELECT id FROM {table}").scalars())
    )


async def test_a_match_stays_while_its_clock_its_league_or_a_report_needs_it(runtime, prune):
    club = await SeatedLeague.gather(runtime)
    await runtime.db.write(lambda it: it.exec_driver_sql("DELETE FROM deadlines"))
    await start_match(runtime, *club.players[:2], pace=TimeControl(days=3))
    await seating.create(runtime, match_request(pace=TimeControl(days=3)), "client", club.organiser)
    await SeatedMatch.create(runtime, "bot", pace=TimeControl(days=3), first="blue")
    reported, idle = await SeatedMatch.create(runtime), await SeatedMatch.create(runtime)
    await reporting.report(runtime, await reported.now(), reported.blue, "Rude", "client")
    before = await ids_in(runtime, "matches")
    assert prune() == {Prunable.MATCHES: {idle.id}}
    assert await ids_in(runtime, "matches") == before - {idle.id}


async def test_a_league_goes_if_nobody_has_joined_it_or_played_in_it(runtime, prune):
    async def club(**options):
        made = await SeatedLeague.gather(runtime, 3, **options)
        free_the_names = "UPDATE players SET key = id, look = id"
        await runtime.db.write(lambda it: it.exec_driver_sql(free_the_names))
        return made

    gathering, cancelled = await club(start=False), await club(start=False)
    await organiser.cancel(runtime, cancelled.id, cancelled.organiser)
    options = Options((await gathering.now()).options.cards)
    asked = organiser.NewLeague("Alone", "swiss", options)
    empty = await organiser.create(runtime, asked, gathering.organiser, "client")
    no_shows, awarded = await club(), await club()
    (first,) = (await awarded.now()).undecided
    await organiser.award(runtime, awarded.id, awarded.organiser, 1, first.orange, "orange")
    while (await no_shows.now()).undecided or (await awarded.now()).undecided:
        await advance_uptime(runtime, 3600)
        await clocks.end_overdue(runtime)
        await rounds.advance_due(runtime)
    kept = {it.match_id for it in (await awarded.now()).pairings} - {None}

    assert prune() == {Prunable.LEAGUES: {cancelled.id, empty.id, no_shows.id}}
    assert await ids_in(runtime, "leagues") == {gathering.id, awarded.id}
    assert await ids_in(runtime, "matches") == kept


async def test_a_league_stays_if_a_player_resigned_without_a_move(runtime, prune):
    """As those do who play on a real table, and only report their results."""
    club = await SeatedLeague.gather(runtime, 3)
    while undecided := (await club.now()).undecided:
        await endings.resign(runtime, undecided[0].match_id, club.by_id[undecided[0].blue])
        await rounds.advance_due(runtime)
    assert (await club.now()).status == "finished"
    assert prune() == {}


async def linked_guest(runtime) -> Caller:
    browser = new_browser()
    session = await device_links.issue(runtime, browser, devices.NewDevice("client", browser))
    return await devices.recognise(runtime, browser, session)


async def test_guests_and_their_sets_go_only_if_nothing_was_made_or_played(runtime, prune):
    idle, maker, rival = [await linked_guest(runtime) for _ in range(3)]
    (player,), host, passer = await named_players(runtime, "Ada"), new_browser(), new_browser()
    await endings.resign(runtime, await start_match(runtime, host, rival, False, pace=None), host)
    invite, _ = await seating.create(runtime, match_request(pace=None), "client", idle)
    copies = {
        it: await sets.create(runtime, it, HOUSE, "")
        for it in (idle, maker, rival, player, host, passer)
    }
    await edit(runtime, copies[maker], maker, "spoil-1", {"name": "Mine"})
    assert prune() == {
        Prunable.MATCHES: {invite.id},
        Prunable.SETS: {copies[idle].id, copies[passer].id},
        Prunable.GUESTS: {idle.player.id},
    }
    assert await ids_in(runtime, "players") == {it.player.id for it in (maker, rival, player)}


def test_a_set_from_a_file_or_from_another_set_is_somebodys_work(own_server):
    guest = visitor(server := own_server())
    plain = start_set(guest)
    copied = start_set(guest, choice_of(plain))
    file = {"cards_file": ("mine.toml", guest.get(f"{plain}/download").content)}
    uploaded = guest.post("/sets", data={"cards": UPLOADED}, files=file).headers["location"]
    server.sql("UPDATE my_sets SET at = 0")
    hemloch(server.database_url, "prune", "--days", 1, "--yes")
    assert [guest.get(it).status_code for it in (plain, copied, uploaded)] == [404, 200, 200]


def test_a_set_from_before_uploads_were_marked_stays(database_url):
    migrate(url := parse_url(database_url), to="0016")
    row = {"id": "a" * 16, "holder": "a guest", "rev": 1, "at": 0}
    blanks = {it.name: it.type.python_type() for it in my_sets.columns if not it.nullable}
    with open_engine(url) as engine:
        with writing(engine) as connection:
            connection.execute(my_sets.insert(), blanks | row)
        migrate(url)
        with writing(engine) as connection:
            connection.execute(my_sets.insert(), blanks | row | {"id": "b" * 16})
            assert idle_since(connection, Prunable.SETS, 1) == ["b" * 16]
