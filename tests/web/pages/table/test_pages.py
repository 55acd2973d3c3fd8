import re
import sqlite3
from contextlib import closing

import pytest

from hemloch.engine import rival_of
from hemloch.formats.shipped import default_cards
from hemloch.web.rendering.table import release
from hemloch.wording.language import card_name
from tests.support.api import ApiMatch
from tests.support.streams import next_html, pushed
from tests.support.table import (
    StoredMatch,
    first_decision,
    house_match,
    last_move,
    secret_lines,
    versions,
)
from tests.support.visitors import words_of


@pytest.fixture
def special(server):
    return StoredMatch(server, first_decision("special")[0])


def seq_of(answer):
    return int(re.search(r'id="table" data-seq="(\d+)"', answer.text)[1])


def test_a_pick_stores_nothing_and_confirm_stores_once(special):
    seat = special.to_act
    assert "Confirm your move" in special.pick(seat, steps="pass").text
    assert seq_of(special.request("GET", "", seat)) == special.seq
    assert special.confirm(seat, ["pass"]).headers["location"] == special.path
    again = special.confirm(seat, ["pass"], live=True)
    assert (again.status_code, seq_of(again)) == (200, special.seq + 1)


def test_a_stale_page_is_told_so_and_shown_the_present_board(special):
    seat = special.to_act
    special.confirm(seat, ["pass"])
    for answer in (special.pick(seat, steps="pass"), special.confirm(seat, ["recruit ghoul"])):
        assert (answer.status_code, seq_of(answer)) == (409, special.seq + 1)
        assert "The match has moved on" in answer.text


def test_an_illegal_step_is_explained_and_the_steps_before_it_are_kept(server):
    began, steps = first_decision("bribe")
    match, bad = StoredMatch(server, began), [*steps, "play <b> nowhere"]
    for answer in (match.confirm(began.to_act, bad), match.pick(began.to_act, steps=bad)):
        assert (answer.status_code, seq_of(answer)) == (422, match.seq)
        assert f'<input type="hidden" name="steps" value="{steps[0]}">' in answer.text
        assert 'class="notice"' in answer.text
    assert "The move is not finished" in match.confirm(began.to_act, steps).text


@pytest.mark.parametrize("fields", [{"seq": "9" * 5000}, {"keep": "-1"}, {"hold": "\0 x"}])
def test_nonsense_in_the_form_shows_the_board(special, fields):
    answer = special.pick(special.to_act, **fields)
    assert (answer.status_code, seq_of(answer)) == (200, special.seq)


def test_only_the_seat_to_act_has_picks_or_can_move(special):
    for seat in (rival_of(special.to_act), None):
        assert 'class="pick' not in special.pick(seat, steps="pass").text
        answer = special.confirm(seat, ["pass"])
        assert (answer.status_code, seq_of(answer)) == (403, special.seq)


def test_a_spectator_sees_no_secret_even_on_request(server, language):
    match = StoredMatch(server, began := first_decision("special")[0], "hotseat")
    agendas = [card_name(it.name) for it in default_cards().agendas]
    assert any(name in match.pick("both", show=1).text for name in agendas)
    for answer in (match.pick(None, show=1), match.request("GET", "/log", None)):
        assert f'<html lang="{language}">' in answer.text
        assert not any(name in answer.text for name in agendas)
        assert not any(line in words_of(answer) for line in secret_lines(began))


def test_hot_seat_shows_secrets_and_deploys_only_on_request(server, language):
    match = StoredMatch(server, first_decision("special")[0], "hotseat")
    secret = re.compile(r'class="agenda"|value="deploy ')
    assert not secret.search(match.pick("both", hold="deploy").text)
    assert len(secret.findall(match.pick("both", show=1, hold="deploy").text)) > 1
    assert not secret.search(match.pick("both", show=[1, 0]).text)
    assert not secret.search(match.confirm("both", ["pass"], live=True, show=1).text)
    assert not secret.search(match.pick("both", show=1).text)


def test_the_result_appears_only_once_the_last_move_is_confirmed(server):
    began, steps = last_move(house_match())
    match, seat = StoredMatch(server, began), began.to_act
    preview, final = match.pick(seat, steps=steps).text, match.confirm(seat, steps, live=True).text
    assert (preview.count("Agenda: "), "Final Influence" in preview) == (1, False)
    assert (final.count("Agenda: "), "Final Influence" in final) == (2, True)
    assert match.request("GET", "/log", None).text.count("Seizure of") == 8


def test_a_hint_is_a_move_ready_to_confirm_and_only_without_a_human_rival(server, special):
    hinted = StoredMatch(server, last_move(house_match())[0], "hotseat").pick("both", hint=1)
    assert re.search(r"Hint: (Mark [a-c]\d in|Recruit a|Use |Pass|Deploy a)", hinted.text)
    assert "Confirm your move" in hinted.text
    refused = special.pick(special.to_act, hint=1, steps="pass")
    assert (refused.status_code, "Confirm your move" in refused.text) == (403, True)


def test_the_stream_sends_each_newer_board_and_not_the_one_already_shown(server):
    match = ApiMatch(server)
    seq = match.view()["seq"]
    with server.http.stream("GET", f"/m/{match.id}/stream?seq={seq}&release={release()}") as stream:
        events = pushed(stream)
        assert next(events)[0] == "sidebar"
        match.move()
        assert f'id="table" data-seq="{seq + 1}"' in next_html(events, "table")


@pytest.mark.parametrize("seat", ["orange", "blue", None])
def test_the_stream_shows_a_viewer_their_own_board_and_no_other_secret(server, special, seat):
    headers = {"Cookie": f"hemloch_player={special.secrets[seat]}"} if seat else {}

    def check(html):
        whole = server.http.get(f"{special.path}/board", headers=headers).text
        assert versions(html) == versions(whole)
        assert html.count('class="agenda"') == bool(seat)

    with server.http.stream("GET", f"{special.path}/stream", headers=headers) as stream:
        events = pushed(stream)
        check(next_html(events, "table"))
        special.confirm(special.to_act, ["pass"])
        check(next_html(events, "table"))


def test_names_stay_text(server):
    names = {"orange": '<i>"a', "blue": "<i>'b"}
    match = StoredMatch(server, first_decision("special")[0], names=names)
    for route in ("", "/board", "/log"):
        assert not re.search("<i>['\"]", match.request("GET", route, None).text)


def test_a_database_outage_keeps_the_half_made_move(own_server):
    server = own_server()
    match = StoredMatch(server, first_decision("special")[0])
    server.sql("ALTER TABLE matches RENAME TO away")
    for answer in (match.confirm(match.to_act, ["pass"]), match.pick(match.to_act, steps="pass")):
        assert (answer.status_code, answer.headers["retry-after"]) == (503, "2")
        assert '<input type="hidden" name="steps" value="pass">' in answer.text
    server.sql("ALTER TABLE away RENAME TO matches")
    assert match.confirm(match.to_act, ["pass"]).status_code == 303


def test_an_unreadable_stored_result_does_not_hide_the_finished_table(server):
    seated = StoredMatch(server, house_match())
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as stored, stored:
        stored.execute("UPDATE matches SET result = '{' WHERE id = ?", [seated.id])
    assert 'data-status="finished"' in seated.request("GET", "", "orange").raise_for_status().text


def test_a_matchs_address_may_end_in_a_slash(special):
    assert special.request("GET", "/", None).headers["location"].endswith(special.path)
