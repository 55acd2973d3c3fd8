from urllib.parse import quote

import pytest

from hemloch.runtime.ids import new_id
from tests.support.api import ApiMatch, assert_refused, bearer
from tests.support.players import PASSWORD, register
from tests.support.server import ADMIN_TOKEN


class Client:
    def __init__(self, server, token=None, name=""):
        self.http, self.headers, self.name = server.http, bearer(token), name
        self.token = token

    def get(self, path):
        return self.http.get(f"/api/v1{path}", headers=self.headers)

    def post(self, path, key=None, **body):
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        return self.http.post(f"/api/v1{path}", json=body, headers=headers)


@pytest.fixture
def player(server):
    def make(prefix="Zoë/"):
        made = register(server, f"{prefix}{new_id()}?").json()
        return Client(server, made["token"], made["name"])

    return make


def test_a_league_from_its_invite_to_its_standings(server, player):
    everyone = {it.name: it for it in (player(prefix) for prefix in "ABC")}
    organiser, second, third = everyone.values()
    nobody, body = Client(server), {"name": "Dusk", "format": "round-robin", "rated": True}
    assert_refused(nobody.post("/leagues", **body), 401, "signed-out")
    for bad, code in (
        ({"rounds": 16}, "bad-option"),
        ({"backs": ["x"]}, "bad-option"),
        ({"name": " "}, "empty"),
    ):
        assert_refused(organiser.post("/leagues", **body | bad), 422, code)
    made, again = (organiser.post("/leagues", "a key", **body) for _ in range(2))
    assert (made.status_code, made.json()) == (201, again.json())
    assert_refused(
        organiser.post("/leagues", "a key", **body | {"name": "Dawn"}), 422, "key-reused"
    )
    path, invite = f"/leagues/{made.json()['id']}", made.json()["invite"]
    assert_refused(second.post(f"{path}/join", invite="wrong"), 403, "wrong-invite")
    for each in (*everyone.values(), second):
        assert each.post(f"{path}/join", invite=invite).status_code == 200
    assert_refused(second.post(f"{path}/start"), 403, "not-organiser")
    assert organiser.post(f"{path}/start").json()["clock"] == {"days": 3}

    while (state := nobody.get(path).json())["status"] != "finished":
        (pairing,) = state["rounds"][-1]
        loser = everyone[max(pairing["orange"], pairing["blue"])]
        view = loser.post(f"/matches/{pairing['match']}/resign").json()
        assert (view["rated"], view["league"]) == (True, state["id"])
    assert [(it["name"], it["points"]) for it in state["standings"]] == [
        *zip(everyone, (2, 1, 0), strict=True)
    ]
    assert (len(state["rounds"]), len(state["unplayed"]), state["invite"]) == (3, 3, None)
    assert [it["id"] for it in third.get("/me/leagues").json()["leagues"]] == [state["id"]]
    award = {"round": 3, "name": pairing["blue"], "winner": "draw"}
    assert organiser.post(f"{path}/award", **award).json()["rounds"][2][0]["decided"] == "awarded"
    assert_refused(organiser.post(f"{path}/withdraw", name=third.name), 409, "league-over")


def test_a_paced_swiss_with_guests_and_a_latecomer(server, player):
    organiser, nobody = player(), Client(server)
    made = organiser.post("/leagues", name="Dusk", format="swiss", paced=True).json()
    path, invite = f"/leagues/{made['id']}", made["invite"]

    def guest(name):
        return Client(server, nobody.post(f"{path}/join", invite=invite, name=name).json()["token"])

    ann, *_ = map(guest, ("Ann", "Bo", "Cy"))
    assert_refused(nobody.post(f"{path}/join", invite=invite), 401, "signed-out")
    assert_refused(nobody.post(f"{path}/join", invite=invite, name="ANN"), 409, "name-taken")
    assert_refused(organiser.post(f"{path}/next"), 409, "league-waiting")
    (first,) = organiser.post(f"{path}/start").json()["rounds"][0]
    assert_refused(organiser.post(f"{path}/next"), 409, "round-running")
    late = guest("Di")
    assert [it["id"] for it in late.get("/me/leagues").json()["leagues"]] == [made["id"]]
    assert ann.post(f"/matches/{first['match']}/resign").status_code == 200
    state = ann.post(f"{path}/sit-out").json()
    assert [it["name"] for it in state["standings"] if it["sits_out"] and it["guest"]] == ["Ann"]
    assert (len(state["rounds"]), "token" in state) == (1, False)
    assert state["break_since"] < state["break_until"]

    assert_refused(ann.post(f"{path}/next"), 401, "signed-out")
    assert_refused(player().post(f"{path}/next"), 403, "not-organiser")
    assert_refused(organiser.post(f"{path}/next", minutes=61), 422, "bad-option")
    bare = {"authorization": f"Bearer {organiser.token}"}
    state = server.http.post(f"/api/v1{path}/next", headers=bare).json()
    assert (len(state["rounds"]), state["break_since"]) == (2, None)
    assert organiser.post(f"{path}/next", round=2).json() == state
    assert_refused(player().post(f"{path}/join", invite=invite), 409, "league-begun")
    state = organiser.post(f"{path}/award", round=2, name="di", winner="draw").json()
    assert state["status"] == "finished"


def test_a_pairing_is_rated_reported_and_voided(server, player):
    ada, cheat, admin = player(), player(), Client(server, ADMIN_TOKEN)

    def profile():
        return ada.get(f"/players/{quote(cheat.name.upper(), safe='')}").json()

    assert profile().items() >= {"name": cheat.name, "rating": 1500, "rated_matches": 0}.items()
    assert_refused(ada.get("/players/%00"), 404, "no-such-player")
    assert ada.post("/me/seek", clock="7d").json() == {"status": "waiting", "match": None}
    cheat.post("/me/seek", clock="7d")
    match_id = ada.get("/me/seek").json()["match"] or cheat.get("/me/seek").json()["match"]
    assert cheat.post("/me/seek/cancel").json() == {"status": "paired", "match": match_id}
    ApiMatch.stored(
        server, match_id, {"orange": cheat.token, "blue": ada.token}, None
    ).start_clocks()
    ada.post(f"/matches/{match_id}/resign")
    assert (profile()["rating"], profile()["provisional"], profile()["matches"][0]["gain"]) == (
        1662,
        True,
        162,
    )
    assert cheat.name in [it["name"] for it in ada.get("/leaderboard").json()["players"]]

    assert ada.post(f"/matches/{match_id}/mute").json() == {"muted": True}
    assert ada.post("/me/blocks", name=cheat.name).json() == {"names": [cheat.name]}
    assert_refused(cheat.post("/matches", mode="remote", challenge=ada.name), 403, "blocked")
    ada.post(f"/matches/{match_id}/report", reason="An engine").raise_for_status()
    assert_refused(ada.get("/admin/reports"), 403, "not-admin")
    assert_refused(Client(server).post("/admin/sanctions"), 401, "no-token")
    report = admin.get("/admin/reports").json()["reports"][0]
    assert (report["match"], report["reason"]) == (match_id, "An engine")
    assert report not in admin.post("/admin/reports/close", **report).json()["reports"]

    for action in ("suspend", "void"):
        admin.post("/admin/sanctions", name=cheat.name, action=action, reason="An engine")
    assert (profile()["rating"], profile()["suspended"]) == (1500, True)
    assert_refused(cheat.get("/me/matches"), 401, "unknown-token")
    login = {"name": cheat.name, "password": PASSWORD}
    assert_refused(Client(server).post("/sessions", **login), 403, "suspended")
    admin.post("/admin/sanctions", name=cheat.name, action="reinstate", reason="Sorry")
    assert Client(server).post("/sessions", **login).status_code == 201


def test_a_guest_gets_their_token_again_by_a_key_and_their_place_by_a_link(server, player):
    organiser = player()
    made = organiser.post("/leagues", name="Dusk", format="swiss").json()
    path = f"/leagues/{made['id']}"

    def join(key, **body):
        return server.http.post(f"/api/v1{path}/join", json=body, headers={"idempotency-key": key})

    first, again = (join("one", invite=made["invite"], name="Ann").json() for _ in range(2))
    assert first == again
    assert_refused(join("one", invite=made["invite"], name="Bo"), 422, "key-reused")
    assert_refused(player().post(f"{path}/place-link", name="Ann"), 403, "not-organiser")
    named = organiser.post(f"{path}/join").json()["organiser"]
    assert_refused(organiser.post(f"{path}/place-link", name=named), 409, "stale")
    place = organiser.post(f"{path}/place-link", name="Ann").json()["place"]
    back, again = (join("two", place=place).json() for _ in range(2))
    assert back == again
    assert_refused(join("three", place=place), 403, "wrong-link")
    for answer, count in ((first, 0), (back, 1)):
        assert len(Client(server, answer["token"]).get("/me/leagues").json()["leagues"]) == count
