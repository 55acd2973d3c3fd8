import random
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from hemloch.bots.review import move_spans
from hemloch.engine import SEATS, BySeat
from hemloch.model.review import Review
from hemloch.views.review import first_to_study, review_view, study
from hemloch.wording.viewer import Viewer
from tests.support.api import ApiMatch
from tests.support.browser import PHONE, assert_accessible
from tests.support.programs import eventually
from tests.support.selfplay import sensible_match
from tests.support.table import house_match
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


def test_progress_gives_way_to_the_review_with_the_better_move_on_the_board(server, new_page):
    page = new_page()
    response = page.goto(server.url + short_match(server, 6))
    assert '<progress id="progress" value="0" max="6">' in response.text()
    faults = page.get_by_role("region", name=f"{NAME}’s costliest moves").get_by_role("link")
    faults.last.click()
    expect(faults.last).to_have_attribute("aria-current", "true")
    shown = page.get_by_role("navigation", name="Moves").locator("[aria-current]")
    expect(shown).to_have_text("Better")
    better = page.locator(".board").inner_text()
    page.get_by_role("link", name="Played", exact=True).click()
    expect(shown).to_have_text("Played")
    assert page.locator(".board").inner_text() != better
    page.get_by_text("Every move").last.click()
    assert_accessible(page)


def test_it_works_on_a_phone_without_javascript(server, new_page, reviewed):
    page = new_page(viewport=PHONE, java_script_enabled=False)
    page.goto(f"{server.url}{reviewed}?move=1")
    page.get_by_role("link", name="Next move").click()
    expect(page.locator("#move-title")).to_contain_text("Move 2")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_chart_has_a_point_for_the_start_and_each_move(server, reviewed):
    points = re.search(r'<polyline points="([^"]*)"', server.http.get(reviewed).text)[1].split()
    assert [point.split(",")[0] for point in points] == list("0123456")


@pytest.mark.parametrize("query", ["move=0", "move=7", "move=x", "move=-1", "show=worse"])
def test_a_move_that_was_not_made_is_not_found(server, reviewed, query):
    assert server.http.get(f"{reviewed}?{query}").status_code == 404


def test_a_running_match_has_no_review(server):
    refused = server.http.get(f"/m/{ApiMatch(server).id}/review")
    assert refused.status_code == 403 and "once it is over" in refused.text


def test_a_match_without_moves_says_so(server):
    assert "nothing to review" in server.http.get(short_match(server, 0)).text


def test_every_move_of_a_whole_match_has_its_night_and_its_words():
    play, viewer = sensible_match(), Viewer.of(BySeat("", ""), "blue", SEATS)
    verdicts = [made_up_verdict(a, b, play.actors[a], 0.5, 0.25) for a, b in move_spans(play)]
    view = review_view(play, Review(tuple(verdicts), len(verdicts)), viewer)
    assert len(view.nights) == 8
    assert first_to_study(view, viewer).number == 1
    for move in view.moves:
        state = play.until(move.verdict.start).state
        assert (move.week, move.night) == (state.week, len(state.weeks_nights))
        assert move.chances == (25, 75)
        studied = study(play, move, "better", viewer)
        assert studied.show == "played" and studied.played[0].text == move.summary


@pytest.mark.parametrize("seed", range(5))
def test_each_cost_is_the_fall_of_the_chart(seed):
    play, chance, verdicts = house_match(seed), random.Random(seed), []
    for start, end in move_spans(play):
        seat, faulted = play.actors[start], chance.random() < 0.5
        low, high = sorted(chance.random() for _ in "ab")
        before, after = (high, low) if seat == "orange" else (low, high)
        after = after if faulted else before
        verdicts.append(made_up_verdict(start, end, seat, before, after, 0.75, 2.0 * faulted))
    view = review_view(play, Review(tuple(verdicts), len(verdicts)), Viewer.of(BySeat("", "")))
    for earlier, move in zip((None, *view.moves), view.moves, strict=False):
        own = SEATS.index(move.verdict.seat)
        assert move.cost == move.chances_before[own] - move.chances[own] >= 0
        assert move.new_cards or move.chances_before == earlier.chances
        assert move.verdict.better or not move.cost
        drawn = [
            round(100 * it) for made, it in view.curve if made in (move.number - 1, move.number)
        ]
        assert (move.chances_before[0], move.chances[0]) in pairwise(drawn)
    assert any(move.cost for move in view.moves)
