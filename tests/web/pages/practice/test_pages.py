import re
from html import unescape

import pytest
from sqlalchemy import select, update

from hemloch.bots.analysis import judge
from hemloch.bots.review import move_spans
from hemloch.engine import SEATS, rival_of
from hemloch.engine.lookahead import whole_moves
from hemloch.storage.schema import repetitions
from tests.support.players import PASSWORD, send, sign_up, signed_in
from tests.support.practice import PlayedMatch, in_database, review_on
from tests.support.programs import eventually
from tests.support.table import StoredMatch, buttons, house_match, secret_lines
from tests.support.visitors import visitor, words_of


def stage(answer):
    return re.search(r'id="table"[^>]* class="[^"]*?(\w+)"', answer.text)[1]


def link(answer, id_):
    return unescape(re.search(rf'id="{id_}"[^>]* href="([^"]*)"', answer.text)[1])


def confirm(client, address, steps):
    return client.post(address, data={"steps": ",".join(steps)}, follow_redirects=True)


def offered(client, times=2):
    """The mistakes among so many other puzzles."""
    found = (client.get("/puzzles/another").headers["location"] for _ in range(times))
    return [it for it in found if "/mistakes/" in it]


def stored(match):
    query = select(repetitions.c.step, repetitions.c.solved)
    with in_database(match.server) as connection:
        return dict(connection.execute(query.where(repetitions.c.match_id == match.id)).all())


def make_due(match):
    due = update(repetitions).where(repetitions.c.match_id == match.id, repetitions.c.due > 0)
    with in_database(match.server) as connection:
        connection.execute(due.values(due=1))


def test_each_mistake_comes_in_turn_and_then_an_end(server):
    match = PlayedMatch(server, mistakes=3)
    you, (first, second, third) = match.orange, match.mistakes("orange")
    page = you.get(f"{match.path}/mistakes", follow_redirects=True)
    assert (page.url.path, stage(page)) == (match.address(first), "task")
    assert "Mistake 1 of 3. You played “" in words_of(page)

    wrong = confirm(you, page.url.path, first.judgement.tried.steps)
    assert re.search(r"gives away about 2\.5 Influence\. Blue \w+ed ", words_of(wrong))
    assert (stage(wrong), buttons(wrong.text, "steps")) == ("slipped", set())
    assert link(wrong, "study").startswith(f"{match.path}/replay?at={first.start}&")
    assert stage(you.get(link(wrong, "retry"))) == "task"
    right = confirm(you, page.url.path, first.better)
    assert (stage(right), link(right, "onward")) == ("solved", match.address(second))

    assert stage(send(you, f"{match.address(second)}/answer")) == "answered"
    assert send(you, f"{match.address(second)}/skip").url.path == match.address(third)
    end = you.get(link(confirm(you, match.address(third), third.better), "onward"))
    assert re.findall(r'class="badge[^>]*>([^<]*)', end.text) == [*["To try again"] * 2, "Solved"]
    assert "You have solved 1 of 3 at the first try." in words_of(end)
    assert you.get(link(page, "all-mistakes")).url == end.url
    assert "Week 1, Night 1 cost about 2.5 Influence" in words_of(end)


def test_any_other_move_is_right_if_the_computer_finds_it_about_as_good(server):
    match = PlayedMatch(server)
    (mistake,) = match.mistakes("orange")
    play, reviewed = match.play.until(mistake.start), mistake.judgement
    known = [play.after(it.steps).state for it in (reviewed.best, reviewed.tried)]
    others = (it for it in whole_moves(play.state) if play.after(it).state not in known)
    bad, verdict = next((it, found) for it in others if (found := judge(play.state, it)).cost > 1)
    best = verdict.best.steps
    assert play.after(best).state not in known
    stages = [stage(confirm(match.orange, match.address(mistake), it)) for it in (best, bad)]
    assert stages == ["solved", "slipped"]


def test_a_wrong_move_that_ends_the_night_is_said_to_have_no_reply(server):
    match = PlayedMatch(server, mistakes=3)
    last = max((it for seat in SEATS for it in match.mistakes(seat)), key=lambda it: it.start)
    wrong = confirm(match.orange, match.address(last), last.judgement.tried.steps)
    assert f"Influence. {rival_of(last.seat).title()} has no turn left" in words_of(wrong)


def test_no_page_or_prefetch_depends_on_the_answer_until_it_is_asked_for(server):
    match = PlayedMatch(server)
    (mistake,) = match.mistakes("orange")
    address, played = match.address(mistake), ",".join(mistake.judgement.tried.steps)

    def pages():
        first = match.orange.get(address).text
        picks = {"pick": [f"steps {it}" for it in sorted(buttons(first, "steps"))]}
        asked = [("/prefetch", picks), ("", {"taken": played}), ("", {"answer": 1})]
        later = [match.orange.get(address + path, params=query) for path, query in asked]
        assert later[0].json()["regions"]
        return [first, *(it.text for it in later)]

    *hidden, answer = pages()
    match.change_the_answers()
    *hidden_now, answer_now = pages()
    assert hidden == hidden_now
    assert answer != answer_now


def test_it_shows_only_what_the_seat_knew(server):
    play = house_match()
    spans = list(move_spans(play))
    match = StoredMatch(server, play)
    found = review_on(
        server, match.id, play, {spans[0][0], spans[1][0], *(it for it, _ in spans[-4:])}
    )
    assert {it.seat for it in found.values()} == set(SEATS)
    for step, mistake in found.items():
        own, rivals = play.state.agendas[:: 1 if mistake.seat == "orange" else -1]
        played = {"taken": ",".join(mistake.judgement.tried.steps)}
        for query in ({}, played, {"answer": 1}):
            text = words_of(match.request("GET", f"/mistakes/{step}", mistake.seat, params=query))
            shown = [play.state.setup.agenda[it].name in text for it in (own, rivals)]
            assert shown == [True, False], (step, query)
    first = words_of(match.request("GET", f"/mistakes/{min(found)}", found[min(found)].seat))
    assert not [it for it in secret_lines(play) if it in first]


def test_a_spectator_chooses_a_seat_and_stores_nothing(server):
    match, stranger = PlayedMatch(server), visitor(server)
    assert "Orange 1 mistake Blue 1 mistake" in words_of(stranger.get(f"{match.path}/mistakes"))
    (mistake,) = match.mistakes("blue")
    page = stranger.get(f"{match.path}/mistakes?seat=blue", follow_redirects=True)
    assert "Mistake 1 of 1. Blue played “" in words_of(page)
    for client in (stranger, match.orange):
        assert stage(confirm(client, match.address(mistake), mistake.better)) == "solved"
    assert (stored(match), offered(stranger)) == ({}, [])


def test_hot_seat_chooses_a_seat_and_its_mistakes_are_nobodys_puzzles(server):
    match = PlayedMatch(server, mode="hotseat")
    assert 'id="seats"' in match.orange.get(f"{match.path}/mistakes").text
    (mistake,) = match.mistakes("blue")
    assert stage(confirm(match.orange, match.address(mistake), mistake.better)) == "solved"
    assert (stored(match), offered(match.orange)) == ({}, [])


def test_it_waits_for_the_review_and_says_if_there_is_no_mistake(server):
    match = PlayedMatch(server, moves=2, mistakes=None)
    assert 'id="waiting"' in match.orange.get(f"{match.path}/mistakes").text
    poll = {"url": f"{match.path}/mistakes", "headers": {"HX-Request": "true"}}
    eventually(lambda: "hx-redirect" in match.orange.get(**poll).headers)
    faultless = PlayedMatch(server, moves=2, mistakes=0)
    assert 'id="no-mistakes"' in faultless.orange.get(f"{faultless.path}/mistakes").text


def test_a_running_match_has_no_lesson(server):
    match = StoredMatch(server, house_match().until(40))
    for route in ("", "/end", "/20", "/20/prefetch"):
        assert match.request("GET", f"/mistakes{route}", "orange").status_code == 403


@pytest.mark.parametrize(
    ("route", "status"),
    [("/0", 404), ("/first", 404), ("?seat=green", 422), ("/AT?taken=fly", 422),
     ("/AT?taken=HALF", 422), ("/AT?steps=%00", 422), ("/AT/prefetch?pick=steps+fly", 422)],
)  # fmt: skip
def test_a_bad_address_is_refused(server, route, status):
    match = PlayedMatch(server, moves=2)
    (mistake,) = match.mistakes("orange")
    route = route.replace("AT", str(mistake.start)).replace("HALF", mistake.better[0])
    assert match.orange.get(f"{match.path}/mistakes{route}").status_code == status


def test_a_guests_mistake_comes_among_the_puzzles_until_it_retires(each_server):
    match = PlayedMatch(each_server)
    you, (mistake,) = match.orange, match.mistakes("orange")
    address = f"/puzzles/mistakes/{match.id}/{mistake.start}"
    assert offered(you, 4) == [address] * 2
    assert "Your mistake against Blue. You played “" in words_of(you.get(address))
    assert "Mistake 1 of 1. Orange played “" in words_of(match.blue.get(address))
    assert you.post(f"{address}/skip").headers["location"] == "/puzzles/another"
    for steps, solved in [
        (mistake.judgement.tried.steps, 0),
        *((mistake.better, n) for n in (1, 2, 3)),
    ]:
        assert offered(you) == []
        make_due(match)
        assert offered(you) == [address]
        for _ in range(2):
            confirm(you, address, steps)
        assert stored(match) == {mistake.start: solved}
    make_due(match)
    assert offered(you) == []


def test_practice_follows_a_guest_who_signs_in_and_goes_with_the_player(each_server):
    match, desk = PlayedMatch(each_server), sign_up(visitor(each_server))
    (own,), (rivals,) = map(match.mistakes, SEATS)
    confirm(match.orange, match.address(own), own.better)
    send(match.blue, f"{match.address(rivals)}/answer")
    signed_in(each_server, desk.name, client=match.orange)
    (exported,) = desk.get("/me/data").json()["matches"][0]["practised_mistakes"]
    assert (exported["step"], exported["solved_in_a_row"]) == (own.start, 1)
    make_due(match)
    assert offered(desk) == [f"/puzzles/mistakes/{match.id}/{own.start}"]
    whose = re.search(r'name="whose" value="(\w+)"', desk.get("/me/delete").text)[1]
    send(desk, "/me/delete", whose=whose, password=PASSWORD).raise_for_status()
    assert stored(match) == {rivals.start: 0}


def test_the_moves_of_a_record_that_a_match_began_from_are_nobodys_puzzles(server):
    play = house_match()
    match, (step, _) = StoredMatch(server, play), next(move_spans(play))
    (mistake,) = review_on(server, match.id, play, {step}).values()
    match.request("POST", f"/mistakes/{step}/answer", mistake.seat)
    cookie = {"Cookie": f"hemloch_player={match.secrets[mistake.seat]}"}
    assert "mistakes" not in server.http.get("/puzzles/another", headers=cookie).headers["location"]
    assert stored(match) == {}
