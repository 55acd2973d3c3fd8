import re
from html import unescape

import pytest

from hemloch.bots.puzzles import best_reply, blunder_in
from hemloch.engine import parse
from hemloch.engine.lookahead import whole_moves
from hemloch.formats.puzzles import shipped_puzzles
from hemloch.model.days import day_of
from hemloch.model.puzzles import daily_number
from hemloch.runtime.clock import now
from hemloch.views.table.shortcuts import shortcuts
from tests.support.players import linked_device, send, sign_up, signed_in
from tests.support.puzzles import position, solution, tempting
from tests.support.visitors import visitor, words_of


def confirm(client, number, *moves):
    *earlier, last = (",".join(move) for move in moves)
    sent = {"taken": ",".join(earlier), "steps": last}
    return client.post(f"/puzzles/{number}", data=sent, follow_redirects=True)


def number_in(answer):
    return int(answer.headers["location"].removeprefix("/puzzles/"))


def streak_in(home):
    heading = re.search(r'<h2 id="daily">.*?</h2>', home.text, re.S)[0]
    _grade, *streak = re.findall(r'<span class="badge[^>]*>([^<]*)', heading)
    return streak


def test_solving_the_days_puzzle_lengthens_the_streak_once(server):
    client, yesterday = visitor(server), day_of(now()) - 1
    number = number_in(client.get("/puzzles"))
    assert 'href="/puzzles"' in server.http.get("/").text
    client.cookies.set("hemloch_streak", f"{yesterday}.2", "127.0.0.1")
    assert streak_in(client.get("/")) == ["Streak: 2 days"]
    for _ in range(2):
        assert "That makes 3 days in a row" in words_of(confirm(client, number, *solution(number)))
    assert "Streak: 3 days Solved." in words_of(client.get("/"))


def with_streak(client, until, days):
    """`until` is counted from today."""
    client.cookies.set("hemloch_streak", f"{day_of(now()) + until}.{days}", "127.0.0.1")
    return client


def solve_todays(client):
    number = number_in(client.get("/puzzles"))
    return words_of(confirm(client, number, *solution(number)))


def test_the_days_puzzle_is_that_of_the_browsers_date(server):
    """These two zones are 25 hours apart, and so never have the same date."""
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        client = visitor(server)
        client.cookies.set("hemloch_zone", zone, "127.0.0.1")
        assert number_in(client.get("/puzzles")) == daily_number(day_of(now(), zone))
        assert "Come back tomorrow" in solve_todays(client)
        assert "1 day Solved. A new one comes at midnight." in words_of(client.get("/"))


def test_a_streak_follows_its_player_and_does_not_stay_in_the_browser(server):
    first = sign_up(with_streak(visitor(server), -3, 4))
    second = signed_in(server, first.name, client=with_streak(visitor(server), -1, 3))
    assert streak_in(first.get("/")) == ["Streak: 6 days"]
    assert "That makes 7 days in a row" in solve_todays(first)
    assert "Streak: 7 days Solved." in words_of(second.get("/"))
    assert second.get("/me/data").json()["player"]["puzzle_streak"]["days"] == 7
    send(second, "/sign-out").raise_for_status()
    assert streak_in(second.get("/")) == []


def test_a_guests_streak_reaches_a_linked_device_and_then_the_name_they_sign_in_as(server):
    guest = with_streak(visitor(server), -1, 2)
    linked = linked_device(server, guest)
    assert streak_in(linked.get("/")) == ["Streak: 2 days"]
    named = sign_up(visitor(server))
    solve_todays(named)
    signed_in(server, named.name, client=linked)
    assert streak_in(named.get("/")) == ["Streak: 3 days"]


def test_a_guest_who_deletes_their_data_loses_the_streak(server):
    client = with_streak(visitor(server), 0, 2)
    assert client.get("/me/data").json()["player"]["puzzle_streak"]["days"] == 2
    whose = re.search(r'name="whose" value="(\w+)"', client.get("/me/delete").text)[1]
    send(client, "/me/delete", whose=whose)
    assert streak_in(client.get("/")) == []


def test_a_loss_on_placed_markers_gives_both_counts(server):
    def lead_after_tempting(number):
        after = position(number).after(tempting(number))
        return after.to_act == "blue" and best_reply(after.state).lead

    number = next(it for it in range(1, 365, 7) if lead_after_tempting(it) == -0.5)
    told = words_of(confirm(server.client(), number, tempting(number)))
    own, rival = re.search(r"loses on placed Markers, (\d+) to (\d+)\.", told).groups()
    assert 0 < int(own) < int(rival)


def test_another_is_a_new_one_each_time_and_makes_no_streak(server):
    client = visitor(server)
    numbers = [number_in(client.get("/puzzles/another")) for _ in range(3)]
    assert len({*numbers, number_in(client.get("/puzzles"))}) == 4
    assert "Solved!" in words_of(confirm(client, numbers[0], *solution(numbers[0])))
    assert streak_in(client.get("/")) == []


def test_a_wrong_try_is_shown_its_refutation_and_a_way_back(server):
    client, move = visitor(server), tempting(1)
    answer = confirm(client, 1, move)
    assert re.search(r"loses (by|on placed Markers, \d+ to) \d+\. The Raven \w+ed ", answer.text)
    again, hint = (
        client.get(unescape(re.search(rf'id="{link}"[^>]* href="([^"]*)"', answer.text)[1]))
        for link in ("retry", "reveal")
    )
    assert "Only one idea wins" in again.text
    assert f'name="steps" value="{",".join(solution(1)[0])}"' in hint.text
    assert "hemloch_streak" not in client.cookies


@pytest.mark.parametrize("number", [141, 212])
def test_markers_have_no_shortcut_and_a_wrong_space_is_named_with_its_cost(server, number):
    play, earlier = position(number), []
    for move in solution(number):
        if play.state.in_seizure:
            (grouped,) = shortcuts(play.state, True)
            if best_reply(play.after(grouped.steps).state).lead <= 0:
                break
        earlier.append(move)
        play = play.after(move)
        play = play.after(best_reply(play.state).steps)
    placing = confirm(server.client(), number, *earlier).text
    assert 'value="mark ' in placing
    assert "shortcut" not in placing
    blunder = blunder_in(play.after(grouped.steps))
    assert blunder.step in grouped.steps
    assert blunder.concedes > 0
    told = words_of(confirm(server.client(), number, *earlier, grouped.steps))
    assert f"“Mark {parse(blunder.step).space} in " in told
    assert f"leaves the Raven {blunder.concedes} more" in told


def test_any_winning_line_is_accepted(server):
    def other_wins(number):
        play, best = position(number), solution(number)[0]
        alike = [it for it in whole_moves(play.state) if it[0] == best[0] and it != best]
        return [it for it in alike if best_reply(play.after(it).state).lead > 0]

    number, move = next((it, move) for it in range(1, 365, 7) for move in other_wins(it))
    told = confirm(server.client(), number, move).text
    assert "Right!" in told or "Solved!" in told


@pytest.mark.parametrize(
    ("path", "status", "told"),
    [
        ("0", 404, f"numbered from 1 to {len(shipped_puzzles())}"),
        ("99999", 404, "numbered from 1"),
        ("first", 404, "numbered from 1"),
        ("1?taken=spoil+nothing", 422, "not a position of this puzzle"),
        ("1?steps=%00", 422, "not a position of this puzzle"),
        ("1/prefetch?pick=steps+fly", 422, "not a position of this puzzle"),
    ],
)
def test_a_bad_address_says_what_is_wrong(server, path, status, told):
    answer = server.http.get(f"/puzzles/{path}")
    assert (answer.status_code, told in answer.text) == (status, True)


def test_half_a_move_and_a_move_too_many_are_refused(server):
    number = next(it for it in range(1, 365) if len(solution(it)[0]) > 1)
    half = confirm(server.client(), number, solution(number)[0][:1])
    assert (half.status_code, "unfinished" in half.text) == (422, True)
    assert confirm(server.client(), 1, *solution(1), ["pass"]).status_code == 422


@pytest.mark.parametrize("cookie", ["", "x.y", "1", "-1.-1", "9" * 200 + ".3"])
def test_a_damaged_cookie_is_no_streak(server, cookie):
    headers = {"Cookie": f"hemloch_streak={cookie}; hemloch_puzzle={cookie}"}
    assert streak_in(server.http.get("/", headers=headers).raise_for_status()) == []
    assert server.http.get("/puzzles/another", headers=headers).status_code == 303
