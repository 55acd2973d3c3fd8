"""What one request may cost: work ahead stops when time is short, and long matches stay cheap."""

import base64
import json
import zlib
from functools import cache

import pytest
from starlette.requests import Request

from hemloch.engine import BadStep, CardSet, Playthrough, playthrough, setup_of
from hemloch.engine.playthrough import CHECKPOINT_STEPS
from hemloch.formats.packed import pack, unpack
from hemloch.formats.records import Record
from hemloch.views.table.drafts import DraftTree
from hemloch.web.pages import prefetch
from tests.support.cardsets import by_hand_data


@cache
def long_match():
    """Three checkpoints' worth, in which every card by hand takes all the steps that it may."""
    data = by_hand_data()
    for spoil in data["spoils"]:
        spoil["ability"] *= 4
    play = Playthrough.of(setup_of(CardSet.from_data(data)))
    while len(play.steps) < 3 * CHECKPOINT_STEPS - 1:
        options = play.state.decision.options
        liked = [it for it in options if it.startswith(("hand supremacy", "spoil"))]
        play = play.after((liked or options)[:1])
    return play


@pytest.fixture
def applied(monkeypatch):
    """The steps that the engine is asked to take from now on."""
    long_match()
    steps, apply = [], playthrough.apply
    monkeypatch.setattr(playthrough, "apply", lambda *given: steps.append(0) or apply(*given))
    return steps


@pytest.mark.parametrize("count", [1, CHECKPOINT_STEPS, 2 * CHECKPOINT_STEPS + 1])
def test_going_back_replays_only_from_a_checkpoint(applied, count):
    play = long_match()
    earlier = play.until(count)
    assert len(applied) == count % CHECKPOINT_STEPS
    assert earlier == Playthrough.of(play.state.setup, play.steps[:count])


def test_a_link_is_replayed_once_even_if_its_last_step_is_damaged(applied):
    play = long_match()
    packed = pack(Record(play))
    assert unpack(packed).play == play
    applied.clear()
    data = json.loads(zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed + "==")))
    data["steps"].append(9999)
    damaged = zlib.compress(json.dumps(data).encode())
    assert unpack(base64.urlsafe_b64encode(damaged + bytes(6)).decode().rstrip("=")) is None
    assert len(applied) == len(play.steps)


def test_drafts_that_begin_alike_share_their_steps(applied):
    play = long_match()
    start = next(at for at in range(380, 800) if len(set(play.actors[at : at + 40])) == 1)
    began, steps = play.until(start), play.steps[start : start + 30]
    picks = began.after(steps).state.decision.options[:32]
    drafts = [*((*steps, pick) for pick in picks), steps[:-1], ()]
    expected, tree = [began.after_move(draft) for draft in drafts], DraftTree(began)
    applied.clear()
    assert [tree.after(draft) for draft in drafts] == expected
    assert len(applied) == len(steps) + len(picks)
    for wrong in ((*steps, "pass"), play.steps[start:]):
        with pytest.raises(BadStep) as due:
            began.after_move(wrong)
        with pytest.raises(BadStep) as found:
            tree.after(wrong)
        assert (found.value.index, found.value.fault) == (due.value.index, due.value.fault)


def test_a_long_match_is_replayed_played_on_and_read_in_the_readers_language(server):
    play = long_match()
    link, at = f"/replay/{pack(Record(play))}", len(play.steps)
    with server.client(headers={"Accept-Language": "de"}) as browser:
        pages = [browser.get(link, params={"at": at})]
        home = browser.post(f"{link}/play", data={"at": at}).headers["location"]
        pages += [browser.get(f"{home}/{route}") for route in ("history", "log")]
    for page in pages:
        assert '<html lang="de"' in page.raise_for_status().text


@pytest.mark.anyio
@pytest.mark.parametrize("spare", [0, 2, 3])
async def test_only_as_many_picks_are_drawn_ahead_as_there_is_time_for(monkeypatch, spare):
    left, drawn = [True] * spare, []

    async def spare_time():
        return bool(left and left.pop())

    def draw(text):
        drawn.append(text)
        return text

    monkeypatch.setattr(prefetch, "has_spare_time", spare_time)
    monkeypatch.setattr(prefetch, "SLICE_SECONDS", 0)
    monkeypatch.setattr(prefetch, "changed_regions", lambda view, shown: {ord(view): view})
    request = Request({"type": "http", "query_string": b"pick=a&pick=b&pick=c", "headers": []})
    answer = await prefetch.respond(request, map(draw, "abc"))
    if spare:
        assert json.loads(answer.body)["picks"] == [[ord(it)] for it in "abc"[:spare]]
        assert len(drawn) == spare
    else:
        assert (answer.status_code, drawn) == (204, [])
