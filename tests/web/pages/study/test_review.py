import random
import re
from html import unescape

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hemloch.bots.review import move_spans
from hemloch.formats.records import read_record
from hemloch.model.review import Review
from hemloch.views.study.review import review_view
from tests.support.api import ApiMatch
from tests.support.browser import PHONE, assert_accessible
from tests.support.programs import eventually
from tests.support.selfplay import sensible_match
from tests.support.table import NAMES, StoredMatch, first_decision, house_match
from tests.support.verdicts import made_up_verdict

NAME = "<b>Or&nge</b>"


def short_match(server, moves):
    """Random moves, so that the coach has faults to find, and then a resignation."""
    match = ApiMatch(server, name=NAME, agendas=True)
    for _ in range(moves):
        match.move()
    match.post("/resign", "blue").raise_for_status()
    return f"/m/{match.id}/review"


@pytest.fixture(scope="module")
def reviewed(shared_servers):
    server = shared_servers("sqlite")
    address = short_match(server, 6)
    eventually(lambda: "Every move" in server.http.get(address).text)
    return address


def position_in(answer):
    return unescape(re.search(r'data-address="(.*?)"', answer.text)[1])


def spans_of(server, address):
    record = server.http.get(address.replace("/review", "/record"))
    return list(move_spans(read_record(record.content).play))


def test_progress_gives_way_to_the_costliest_mistake_with_the_better_move(server, new_page):
    page = new_page()
    response = page.goto(server.url + short_match(server, 6))
    assert '<progress id="progress" value="0" max="6">' in response.text()
    assert 'class="pick"' in response.text()
    expect(page.locator(".mistakes a").first).to_have_attribute("aria-current", "true")
    expect(page.get_by_role("list", name=f"{NAME}’s mistakes")).to_be_visible()
    expect(page.locator("#judgement")).to_contain_text("A mistake")
    played = page.locator(".board").inner_text()
    page.get_by_role("link", name="Better:").click()
    expect(page.locator("#judgement")).to_contain_text("A good move")
    assert page.locator(".board").inner_text() != played
    page.get_by_text("Every move").click()
    assert_accessible(page)


def test_it_works_on_a_phone_without_javascript(server, new_page, reviewed):
    page = new_page(viewport=PHONE, java_script_enabled=False, reduced_motion="reduce")
    page.goto(f"{server.url}{reviewed}?move=1")
    page.get_by_role("button", name="Review").click()
    page.locator(".mistakes a").first.click()
    page.get_by_role("button", name="Mistake").click()
    page.get_by_role("link", name="Ask the computer").click()
    expect(page.locator("#ask")).to_have_count(0)
    expect(page.locator("#judgement")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_laptops_log_is_a_tab_that_stays_open_without_javascript(server, new_page, reviewed):
    page = new_page(java_script_enabled=False)
    page.goto(server.url + reviewed)
    expect(page.locator("#chances")).to_be_in_viewport(ratio=1)
    expect(page.locator("#log")).to_be_hidden()
    page.locator("#tabs").get_by_text("Log").click()
    page.locator("#lines button").last.click()
    page.wait_for_url("**/review?*")
    expect(page.locator("#lines .now").last).to_be_visible()
    expect(page.locator("#chances")).to_be_hidden()


def test_each_chart_has_a_point_for_the_start_and_each_move(server, reviewed):
    spans = spans_of(server, reviewed)
    charts = re.findall(r'<polyline points="([^"]*)"', server.http.get(reviewed).text)
    drawn = [[int(point.split(",")[0]) for point in it.split()] for it in charts]
    assert drawn == [[spans[0][0], *[end for _, end in spans]]] * 2


def test_a_link_to_a_move_shows_it_before_as_played_or_bettered(server, reviewed):
    worst = int(position_in(server.http.get(reviewed)).removeprefix("?at="))
    numbered = enumerate(spans_of(server, reviewed), 1)
    number, (start, end) = next(it for it in numbered if it[1][1] == worst)
    before, played, better = (
        position_in(server.http.get(f"{reviewed}?move={number}{show}"))
        for show in ("&show=before", "&show=played", "")
    )
    assert (before, played) == (f"?at={start}", f"?at={end}") and "&line=" in better
    assert position_in(server.http.get(f"{reviewed}?move={number}&show=better")) == better


def test_a_link_to_a_move_opens_there_before_the_review_is_ready(server):
    address = short_match(server, 3)
    opened = server.http.get(f"{address}?move=2&show=before")
    assert "data-working" in opened.text
    assert position_in(opened) == f"?at={spans_of(server, address)[1][0]}"


def test_the_replay_starts_no_review_but_shows_one_with_the_viewers_mistakes_first(server):
    match = StoredMatch(server, first_decision("special", night=2)[0])
    match.request("POST", "/resign", "blue")
    assert 'id="review-start"' in match.request("GET", "/replay", None).text
    assert not server.sql(f"SELECT * FROM reviews WHERE match_id = '{match.id}'")
    eventually(lambda: "Every move" in match.request("GET", "/review", None).text)
    for seat, first in (("blue", "blue"), ("orange", "orange"), (None, "orange")):
        text = match.request("GET", "/replay", seat).text
        assert re.search(r'<h3 id="mistakes-(\w+)"', text)[1] == first
        assert (f'href="{match.path}/mistakes"' in text) is bool(seat)
        for listed in text.split('class="plain mistakes"')[1:]:
            costs = re.findall(r'class="figure mistake">−([\d.]+)', listed)
            assert costs and costs == sorted(costs, key=float, reverse=True)


@pytest.mark.parametrize("query", ["move=0", "move=7", "move=x", "move=-1", "show=worse"])
def test_a_move_that_was_not_made_is_not_found(server, reviewed, query):
    assert server.http.get(f"{reviewed}?{query}").status_code == 404


def test_a_running_match_has_no_review(server):
    refused = server.http.get(f"/m/{ApiMatch(server).id}/review")
    assert refused.status_code == 403 and "once it is over" in refused.text


def test_a_match_without_moves_says_so(server):
    assert "nothing to review" in server.http.get(short_match(server, 0)).text


def verdict_on(play, start, end, *figures):
    """Made up, but with the move that was played, so that it can be put into words."""
    verdict = made_up_verdict(start, end, play.actors[start], *figures)
    tried, best = (
        replace(it, steps=play.steps[start:end])
        for it in (verdict.judgement.tried, verdict.judgement.best)
    )
    return replace(verdict, judgement=replace(verdict.judgement, tried=tried, best=best))


def test_every_move_of_a_whole_match_has_its_night_and_its_words():
    play = sensible_match()
    verdicts = [verdict_on(play, *span, 0.5, 0.25) for span in move_spans(play)]
    view = review_view(play, Review(tuple(verdicts), len(verdicts)), NAMES)
    assert len(view.nights) == 8 and len(view.moves) == len(verdicts)
    for move in view.moves:
        state = play.until(move.verdict.start).state
        assert (move.week, move.night) == (state.week, len(state.weeks_nights))
        assert move.judged.text and not move.judged.better


@pytest.mark.parametrize("seed", range(5))
def test_each_cost_is_the_fall_of_the_charts(seed):
    play, chance, verdicts = house_match(seed), random.Random(seed), []
    for start, end in move_spans(play):
        seat, faulted = play.actors[start], chance.random() < 0.5
        low, high = sorted(chance.random() for _ in "ab")
        before, after = (high, low) if seat == "orange" else (low, high)
        after = after if faulted else before
        verdicts.append(verdict_on(play, start, end, before, after, 0.75, 2.0 * faulted))
    view = review_view(play, Review(tuple(verdicts), len(verdicts)), NAMES)
    chances, leads = dict(view.chances), dict(view.leads)
    for it in (move.verdict for move in view.moves):
        sign = 1 if it.seat == "orange" else -1
        fall = round(100 * chances[it.start]) - round(100 * chances[it.end])
        assert sign * fall == round(100 * it.cost) and (it.better or not it.cost)
        fall = 2 * view.reach * (leads[it.start] - leads[it.end])
        assert sign * fall == pytest.approx(it.influence)
    assert any(move.verdict.cost for move in view.moves)
    assert all(0 <= share <= 1 for share in leads.values())
