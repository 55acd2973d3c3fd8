"""Vacations, pauses, notes and the rows of one's matches."""

from tests.support.api import ApiMatch, assert_refused, bearer
from tests.support.players import register


def test_a_vacation_shows_in_the_match_the_list_and_the_profile(server):
    player, table = (
        register(server).json(),
        ApiMatch(server, join=False, clock={"days": 1}, first="blue"),
    )
    own, http = bearer(player["token"]), server.http
    table.post("/join", player["token"], invite=table.invite).raise_for_status()

    def take(days, headers=own):
        return http.post("/api/v1/me/vacation", json={"days": days}, headers=headers)

    with table.events() as views:
        assert next(views)["clock"]["first_move"] == "blue"
        taken, view = take(12).json(), next(views)
    assert taken == http.get("/api/v1/me/vacation", headers=own).json()
    assert (taken["days_left"], view["clock"]["first_move"]) == (18, None)
    assert view["vacations"] == {"orange": None, "blue": taken["until"]}
    assert http.get(f"/api/v1/players/{player['name']}").json()["vacation_until"] == taken["until"]
    assert 'id="vacation"' in http.get(f"/players/{player['name']}").text
    assert 'id="on-vacation"' in http.get(f"/m/{table.id}").text
    (row,) = http.get("/api/v1/me/matches", headers=own).json()["matches"]
    assert (row["stopped"], row["time_left"]["blue"]) == (True, view["clock"]["blue"])
    assert take(0).json() == {"until": None, "days_left": 29}
    assert_refused(take(30), 422, "no-vacation")
    assert_refused(take(31), 422, "bad-option")
    assert_refused(take("7"), 422, "malformed")
    assert_refused(take(1, table.headers("orange")), 401, "unknown-token")


def test_a_pause_is_streamed(server):
    table = ApiMatch(server, clock={"seconds": 600})
    with table.events("blue") as views:
        next(views)
        table.post("/pause", "orange")
        assert next(views)["clock"]["pause_asked_by"] == "orange"
        table.post("/pause", "blue")
        assert next(views)["clock"]["paused"]
        table.post("/resume", "orange")
        assert "paused" not in next(views)["clock"]
    assert_refused(ApiMatch(server).post("/pause", "blue"), 409, "no-pause")


def test_notes_are_the_seats_alone(server):
    table = ApiMatch(server)
    saved = table.post("/notes", "blue", text="Bluff in the Spires").json()
    assert (
        saved == table.get("/notes", "blue").json() == {"text": "Bluff in the Spires", "version": 1}
    )
    assert_refused(table.post("/notes", "blue", text="Other", version=0), 409, "stale")
    assert_refused(table.get("/notes"), 401, "no-token")
    assert_refused(table.get("/notes", "admin"), 403, "not-seated")
    table.post("/resign", "blue")
    for route in ("", "/record", "/notes"):
        assert "Bluff" not in table.get(route, "orange").raise_for_status().text


def test_a_row_has_the_tables_scores_also_for_a_match_stored_without_them(server):
    table = ApiMatch(server, agendas=True)
    for forget in (False, True):
        for _ in range(12):
            table.move()
        if forget:
            server.sql(
                f"UPDATE matches SET scoreline = NULL, rev = rev + 1 WHERE id = '{table.id}'"
            )
        for seat in ("orange", "blue"):
            board = table.view(seat)["board"]
            listed = server.http.get("/api/v1/me/matches", headers=table.headers(seat))
            (row,) = listed.json()["matches"]
            assert row["influence"] == {it: board[it]["influence"]["total"] for it in row["names"]}
            assert (row["week"], row["night"]) == (board["week"], len(board["nights"]))
