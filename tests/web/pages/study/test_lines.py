import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from hemloch.engine import CHANCE, SEATS, BySeat, Playthrough, rival_of
from hemloch.formats.packed import pack
from hemloch.formats.records import Record
from tests.support.puzzles import position, solution, tempting
from tests.support.table import StoredMatch, buttons, house_match, last_move

PLAY = house_match()
LINK = f"/replay/{pack(Record(PLAY, names=BySeat('Ann', 'Bo')))}"
START = PLAY.actors.index(PLAY.first_player)
DUSK = PLAY.actors.index(CHANCE, START)
OTHER = next(it for it in PLAY.until(START).state.decision.options if it != PLAY.steps[START])


def links(text, within):
    part = text.partition(within)[2].partition("</ol>")[0]
    return [unescape(it) for it in re.findall(r'href="(.*?)"', part)]


def test_a_pick_leads_to_the_address_of_its_line_and_stores_nothing(server):
    before = server.sql("SELECT count(*) FROM matches")
    assert OTHER in buttons(server.http.get(LINK).text, "steps")
    address = server.http.get(LINK, params={"at": START, "steps": OTHER}).headers["location"]
    asked = dict(parse_qsl(address.partition("?")[2]))
    assert asked == {"at": str(START + 1), "from": str(START), "line": OTHER}
    assert f'id="leave" class="button" href="?at={START}"' in server.http.get(address).text
    assert server.sql("SELECT count(*) FROM matches") == before


def test_chance_offers_the_real_cards_fresh_ones_and_each_by_name(server):
    offered = server.http.get(LINK, params={"at": DUSK}).text
    assert (buttons(offered, "steps"), buttons(offered, "hold")) == ({"real", "afresh"}, {"chance"})
    for at in (*range(START), DUSK):
        choosing = server.http.get(LINK, params={"at": at, "hold": "chance"}).text
        assert buttons(choosing, "steps") > set(PLAY.until(at).state.decision.options)


@pytest.mark.parametrize(
    ("query", "status", "told"),
    [
        (f"from={START}&line={OTHER},pass", 422, "see its step 2"),
        (f"from={START}&line=<b>", 422, "&lt;b&gt;"),
        (f"at={START}&steps=afresh", 422, "see its step 1"),
        ("line=" + "pass," * 401, 422, "at most 400 steps"),
        ("from=-1&line=pass", 404, "positions 0 to"),
        (f"from={START}&line={OTHER}&at={START + 2}", 404, f"positions 0 to {START + 1}"),
    ],
    ids=range(6),
)
def test_a_bad_line_says_what_is_wrong(server, query, status, told):
    answer = server.http.get(f"{LINK}?{query}")
    assert (answer.status_code, told in answer.text) == (status, True)


def test_the_computer_is_asked_by_a_link_and_its_move_is_played_and_judged(server):
    unasked = server.http.get(LINK).text
    assert 'id="best"' not in unasked
    best = links(server.http.get(LINK + links(unasked, 'id="ask"')[0]).text, 'id="best"')
    assert len(set(best)) == 3
    played = server.http.get(f"{LINK}{best[0]}&ask=1").text
    assert "A good move." in played and len(links(played, 'id="best"')) == 3
    assert "each counts only its own Agenda" in played
    assert not re.search(r'id="forward"[^>]*aria-disabled', played)


@pytest.mark.parametrize(("seat", "name"), [("orange", "Ann"), ("blue", "Bo")])
def test_a_line_is_played_on_against_any_level_from_either_side(server, seat, name):
    data = {"at": START + 1, "from": START, "line": OTHER, "mode": "bot", "level": 5, "seat": seat}
    with server.client() as browser:
        browser.get(LINK)
        home = browser.post(f"{LINK}/play", data=data).headers["location"]
        browser.post(f"{home}/resign")
        record = browser.get(f"{home}/record").json()
    assert record["names"] == {"orange": name, "blue": "Computer (5)"}
    assert record["steps"][START] == OTHER
    assert f"agenda orange {PLAY.state.agendas[SEATS.index(seat)]}" in record["steps"]


def test_a_puzzle_is_studied_from_its_start_once_it_is_solved_or_let_go(server):
    assert 'id="study"' not in server.http.get("/puzzles/1").text
    for steps in (sum(solution(1), ()), tempting(1)):
        ended = server.http.get("/puzzles/1", params={"taken": ",".join(steps)}).text
        opened = server.http.get(links(ended, 'id="study"')[0], follow_redirects=True)
        start = len(position(1).steps)
        assert f'data-at="{start}"' in opened.text and "pass" in buttons(opened.text, "steps")
        assert server.http.get(f"{opened.url.path}/record").json()["steps"][start] == steps[0]


def test_nothing_that_a_player_can_try_in_a_running_match_depends_on_the_rivals_agenda(server):
    began, move = last_move(PLAY)
    setup, end = began.state.setup, len(began.steps)
    for seat in SEATS:
        held = f"agenda {rival_of(seat)} {began.state.agendas[SEATS.index(rival_of(seat))]}"
        unused = [it for it in setup.agenda if it not in began.state.agendas]
        twins = [StoredMatch(server, began)]
        for agenda in unused:
            steps = [
                f"agenda {rival_of(seat)} {agenda}" if it == held else it for it in began.steps
            ]
            twins.append(StoredMatch(server, Playthrough.of(setup, steps)))
        asked = [{"at": at} for at in (5, 6, 7, *range(end - 14, end + 1, 2))]
        asked += [{"from": end, "line": ",".join(move)}]
        asked += [{"from": at, "line": "agenda blue nonsense"} for at in (5, 6)]
        for query in asked:
            pages = [(it, it.request("GET", "/history", seat, params=query)) for it in twins]
            assert len({page.text.replace(it.id, "") for it, page in pages}) == 1, query


def test_a_running_match_has_lines_for_its_players_up_to_chance_and_no_computer(server):
    match = StoredMatch(server, PLAY.until(DUSK + 6))
    line = {"from": START, "line": OTHER}
    for seat in SEATS:
        assert OTHER in buttons(match.request("GET", f"/history?at={START}", seat).text, "steps")
        tried = match.request("GET", "/history", seat, params=line).text
        assert 'id="leave"' in tried
        assert not re.search(r"/replay|/record|/review|ask=|id=.(advice|play-on)", tried)
        assert not buttons(match.request("GET", f"/history?at={DUSK}", seat).text, "steps")
        for step in ("real", "afresh", PLAY.steps[DUSK]):
            past = match.request("GET", "/history", seat, params={"at": DUSK, "steps": step})
            assert "a line ends where new cards come" in past.text
        for route in ("/history", "/replay", "/review"):
            assert match.request("GET", route, seat, params=line | {"ask": 1}).status_code == 403
        assert match.request("POST", "/replay/play", seat, data={"at": 20}).status_code == 403
    match.request("POST", "/resign", "blue")
    moved = match.request("GET", "/history", None, params=line | {"at": START + 1})
    assert 'id="leave"' in server.http.get(moved.headers["location"]).text


def test_a_spectator_and_a_shared_screen_only_step_through_a_running_match(server):
    began = PLAY.until(DUSK + 6)
    for mode, seat in (("remote", None), ("hotseat", "both")):
        match = StoredMatch(server, began, mode)
        assert not buttons(match.request("GET", "/history", seat).raise_for_status().text, "steps")
        for query in ({"from": START, "line": OTHER}, {"at": START, "steps": OTHER}):
            assert match.request("GET", "/history", seat, params=query).status_code == 403
