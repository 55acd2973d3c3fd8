import html
import json
import re
from contextlib import closing

import pytest

from hemloch.engine import BySeat, CardSet, setup_of
from hemloch.formats.records import Record, read_record
from hemloch.formats.strategy import shipped_examples
from hemloch.views.strategy import rules_of_thumb
from tests.support.api import ApiMatch
from tests.support.cardsets import by_hand_data, random_match, random_setup
from tests.support.players import new_name, sign_up
from tests.support.server import ADMIN_TOKEN
from tests.support.table import StoredMatch, house_match
from tests.support.visitors import visitor

PLAY = random_match(random_setup(5), 5)
RECORD = Record(PLAY, names=BySeat("<i>Zoë</i>", "")).to_data()


@pytest.fixture
def resigned(server):
    match = ApiMatch(server, agendas=True)
    for _ in range(3):
        match.move()
    match.post("/resign", "blue").raise_for_status()
    return match


def upload(client, raw):
    return client.post("/replay", files={"record_file": ("match.json", raw)})


def opened(server, record=RECORD):
    answer = upload(server.http, json.dumps(record).encode("utf-16"))
    assert answer.status_code == 303
    return answer.headers["location"]


def test_a_running_match_has_no_replay_record_or_playing_on(server):
    home = f"/m/{ApiMatch(server, agendas=True).id}"
    answers = [server.http.get(f"{home}/{page}") for page in ("replay", "replay?at=7", "record")]
    answers.append(server.http.post(f"{home}/replay/play", data={"at": 7}))
    assert [answer.status_code for answer in answers] == [403] * 4


def test_a_finished_match_replays_for_anyone_with_its_secrets_shown(server, resigned):
    opening = server.http.get(f"/m/{resigned.id}/replay").text
    assert opening.count("Agenda: ") == 2
    assert "Orange wins" not in opening
    assert re.search(r'class="aside blue ahead">.*Blue resigned', opening)
    end = server.http.get(f"/m/{resigned.id}/replay?at={len(resigned.view()['steps'])}").text
    assert "Orange wins.</bdi></b> Blue resigned." in end


@pytest.mark.parametrize(("at", "status"), [(0, 200), (-1, 404), (9999, 404), ("x", 422)])
def test_only_positions_of_the_match_have_an_address(server, resigned, at, status):
    assert server.http.get(f"/m/{resigned.id}/replay?at={at}").status_code == status


def test_the_download_is_the_record_and_opens_again(server, resigned):
    answer = server.http.get(f"/m/{resigned.id}/record")
    assert f'filename="hemloch-{resigned.id}.json"' in answer.headers["content-disposition"]
    assert answer.json() == resigned.get("/record").json()
    assert server.http.get(f"{opened(server, answer.json())}/record").json() == answer.json()


def test_an_uploaded_record_shows_its_names_as_text_and_its_result(server):
    text = server.http.get(f"{opened(server)}?at={len(PLAY.steps)}").text
    assert "&lt;i&gt;Zoë&lt;/i&gt;" in text
    assert "<i>Zoë" not in text
    assert "Final Influence" in text


def test_a_record_of_no_steps_opens(server):
    assert "Nothing has happened" in server.http.get(opened(server, RECORD | {"steps": []})).text


def test_a_bad_record_comes_back_with_its_step_and_reason(server):
    raw = json.dumps(RECORD | {"steps": [PLAY.steps[0], "pass"]})
    answer = upload(server.http, raw.encode())
    assert answer.status_code == 422
    assert 'step 2 "pass": It is not the time' in html.unescape(answer.text)
    assert raw in html.unescape(answer.text)


def test_a_cut_off_address_says_so(server):
    answer = server.http.get(opened(server)[:-20])
    assert answer.status_code == 404
    assert "incomplete or damaged" in answer.text


@pytest.mark.parametrize("at", [0, 3, 41, len(PLAY.steps) - 1])
def test_playing_on_starts_one_hot_seat_match_at_that_position(server, at):
    base = opened(server)
    with server.client() as browser:
        key = re.search(r'name="key" value="(.*?)"', browser.get(base).text)[1]
        twice = [browser.post(f"{base}/play", data={"at": at, "key": key}) for _ in range(2)]
        (home,) = {answer.headers["location"] for answer in twice}
        assert browser.get(home).status_code == 200
    api = home.replace("/m/", "/api/v1/matches/")
    view = server.http.get(api).json()
    assert (view["mode"], view["status"]) == ("hotseat", "playing")
    admin = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    play = read_record(server.http.get(f"{api}/record", headers=admin).content).play
    assert play.until(at) == PLAY.until(at)


def test_nobody_plays_on_from_the_end(server):
    answer = server.http.post(f"{opened(server)}/play", data={"at": len(PLAY.steps)})
    assert answer.status_code == 422
    assert "step back first" in answer.text


@pytest.mark.parametrize(
    ("names", "button", "mode", "rival"),
    [
        (BySeat("Ann", "Computer (1)"), "play-computer", "bot", "Computer (1)"),
        (BySeat("", "Computer (hard)"), "play-computer", "bot", "Computer (hard)"),
        (BySeat("Ann", "Computer (1)"), "play-both", "hotseat", "Blue"),
        (BySeat("Ann", "(deleted)"), "play-both", "hotseat", "Blue"),
    ],
)
def test_an_uploaded_record_is_played_on_against_whoever_played_it(
    server, names, button, mode, rival
):
    base = opened(server, Record(house_match(), names=names).to_data())
    with server.client() as browser:
        text = browser.get(base).text
        chosen = re.search(rf'id="{button}"[^>]* value="(.*?)"', text)[1]
        data = {"at": 20, "mode": chosen, "level": re.search(r'"(\w+)" selected', text)[1]}
        home = browser.post(f"{base}/play", data=data).headers["location"]
    view = server.http.get(home.replace("/m/", "/api/v1/matches/")).json()
    assert (view["mode"], view["names"]["blue"]) == (mode, rival)


def test_a_refusal_leads_back_to_its_match_if_there_is_one(server, resigned):
    running, replay = f"/m/{ApiMatch(server).id}", opened(server)
    by_hand = StoredMatch(server, random_match(setup_of(CardSet.from_data(by_hand_data())), 3))
    for home, rest in (
        (f"/m/{resigned.id}", "/replay?from=7&line=spoil+wax-se"),
        (replay, "?from=7&line=spoil+wax-se"),
        (running, "/history?from=7&line=pass"),
        (by_hand.path, "/review"),
    ):
        answer = server.http.get(home + rest)
        assert answer.is_client_error and f'href="{home}">Back to the match' in answer.text
    for lost in ("/m/nosuchmatch/replay", f"{replay[:-20]}?at=3"):
        assert "Back to the match" not in server.http.get(lost).text


def test_a_player_is_offered_learn_at_the_end_and_told_if_they_made_no_move(server):
    match = StoredMatch(server, house_match().until(13))
    match.request("POST", "/resign", "blue")
    assert f'href="{match.path}/mistakes"' in match.request("GET", "", "blue").text
    assert "/mistakes" not in match.request("GET", "", None).text
    told = match.request("GET", "/mistakes", "blue").text
    assert "Nobody made a move" in told and "no clear mistake" not in told


def test_a_strategy_position_keeps_its_question_and_is_judged_only_after_a_try(server):
    rule, example = rules_of_thumb()[0], shipped_examples()[0]
    line = f"{rule.address.partition('?')[0]}?ask=1&from={len(example.steps)}&line="
    for address in (f"{rule.address}&ask=1", line + example.tempting[0]):
        text = server.http.get(address).text
        assert rule.text.question in text and f'href="/strategy#{rule.id}"' in text
        assert not re.search('id="(ask|best|judgement)"', text)
    tried = server.http.get(line + ",".join(example.tempting)).text
    assert 'id="better"' in tried and f'href="/strategy#{rule.id}"' in tried
    assert re.search(r'id="advice-open".*?Blue:.*?Orange:</span> Mistake.*?</button>', tried, re.S)


def test_a_named_player_who_was_blue_plays_on_with_their_own_cards_against_the_other(server):
    play = house_match()
    with closing(visitor(server)) as browser:
        sign_up(browser, name := new_name())
        base = opened(server, Record(play, names=BySeat("Ann", name)).to_data())
        home = browser.post(f"{base}/play", data={"at": 20}).headers["location"]
        browser.post(f"{home}/resign")
        record = browser.get(f"{home}/record").json()
    assert record["names"] == {"orange": name, "blue": "Ann"}
    assert f"agenda orange {play.state.agendas[1]}" in record["steps"]
