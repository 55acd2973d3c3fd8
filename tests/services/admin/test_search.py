import pytest

from app.services import keys, moves
from app.services.admin import overview, search
from app.services.admin.search import Search
from app.services.admin.wording import span
from app.services.refusal import Refusal
from tests.support.admin import Played, sql

pytestmark = pytest.mark.anyio


async def found(core, *text, **filters):
    return {each.row.id for each in (await search.find(core, Search(*text, **filters))).items}


async def test_names_are_found_in_any_case_and_wildcards_are_plain_text(core):
    zoe = await Played.create(core, name="Zoë Straße", rival="ΟΔΥΣΣΕΥΣ")
    odd = await Played.create(core, name="100%_sure", rival="back\\slash")
    for text in ("zoe", " ZOË ", "STRASSE", "οδυσσευς", "οδυσ zoë", "zo\0e"):
        assert await found(core, text) == {zoe.id}, text
    for text in ("%", "_", "\\", "0%_S"):
        assert await found(core, text) == {odd.id}, text
    assert await found(core, "zoe sure") == set()


async def test_an_id_or_any_link_gives_its_match_whatever_the_filters(core):
    wanted, _ = await Played.create(core), await Played.create(core)
    for text in (
        wanted.id.upper(),
        f"https://example.org/m/{wanted.id}/join?invite=abcdefghijkl".upper(),
        f"<http://playhemloch1.example:8000/api/v1/matches/{wanted.id}/record>",
        f"https://example.org/out?to=%2Fm%2F{wanted.id}%2Freplay",
        f"match {wanted.id} is stuck.",
    ):
        assert await found(core, text, status="closed") == {wanted.id}, text
    assert await found(core, wanted.id[:8]) == {wanted.id}


async def test_filters_combine_and_only_an_open_match_is_idle(core):
    waiting = await Played.create(core, join=False)
    playing, hotseat = await Played.create(core), await Played.create(core, "hotseat")
    finished = await Played.create(core)
    await moves.resign(core, finished.id, finished.callers["blue"])
    old = keys.now() - 2 * 3600_000
    await sql(core, f"UPDATE matches SET created_at = {old}")
    await sql(core, f"UPDATE matches SET updated_at = {old} WHERE id != '{playing.id}'")
    assert await found(core, status="Playing") == {playing.id, hotseat.id}
    assert await found(core, mode="remote") == {waiting.id, playing.id, finished.id}
    assert await found(core, idle="1h") == {waiting.id, hotseat.id}
    assert await found(core, idle="90m", mode="remote", status="waiting") == {waiting.id}
    assert await found(core, idle="3h") == await found(core, idle="999999d") == set()


@pytest.mark.parametrize("filters", [{}, {"mode": "remote"}])
async def test_pages_hold_each_match_once_even_if_created_together(core, filters):
    made = [(await Played.create(core, join=n % 2)).id for n in range(7)]
    await sql(core, "UPDATE matches SET created_at = 5")
    seen, before = [], ""
    for size in (3, 3, 1):
        page = await search.find(core, Search(**filters), before, size=3)
        assert len(page.items) == size
        seen, before = seen + [each.row.id for each in page.items], page.older
        await Played.create(core)
    assert (seen, before) == (sorted(made, reverse=True), "")


async def test_a_bad_filter_is_named(core):
    for name in ("status", "mode", "idle"):
        with pytest.raises(Refusal, match=f'"{name}" must be'):
            await search.find(core, Search(**{name: "soon"}))
    with pytest.raises(Refusal, match='"before" must be'):
        await search.find(core, Search(), "9" * 30 + "-x")


async def test_the_overview_counts_matches_moves_and_refusals(core, monkeypatch):
    await Played.create(core, join=False)
    played = await (await Played.create(core)).move(5)
    with pytest.raises(Refusal):
        await moves.move(core, played.id, played.callers["blue"], 0, ["pass"])
    await sql(core, f"UPDATE entries SET at = at - {3 * 86400_000} WHERE seq <= 4")
    day, week = await overview.overview(core, "day"), await overview.overview(core, "week")
    assert day.statuses == {"waiting": 1, "playing": 1, "finished": 0, "closed": 0}
    assert [sum(count for _, count in it.moves) for it in (day, week)] == [3, 5]
    assert (day.refusals, day.cut_at) == ({"stale": 1}, None)

    monkeypatch.setattr(overview, "ENTRIES_COUNTED", 3)
    cut = await overview.overview(core, "week")
    assert cut.cut_at
    assert sum(count for _, count in cut.moves) == 3


def test_spans_of_time():
    seconds = (-5, 59, 60, 3725, 86400 + 59, 3 * 86400 + 7300)
    told = ["0 s", "59 s", "1 min", "1 h 2 min", "1 d", "3 d 2 h"]
    assert [span(1000 * each) for each in seconds] == told
