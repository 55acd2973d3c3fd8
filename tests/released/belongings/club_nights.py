"""A knockout of guests in its break, a link to a guest's place, and the host's texts."""

from tests.support.api import bearer
from tests.support.players import register
from tests.support.server import ADMIN_TOKEN

TEXTS = {"name": "Club 橙", "privacy": "We keep little.", "legal": "Run by its members."}


def store(server):
    organiser = register(server, "Organiser").json()["token"]

    def post(token, path, **body):
        answer = server.http.post(f"/api/v1{path}", json=body, headers=bearer(token))
        return answer.raise_for_status().json()

    made = post(organiser, "/leagues", name="Cup", format="knockout", paced=True, cards="house-2")
    path = f"/leagues/{made['id']}"
    guests = {
        name: post(None, f"{path}/join", invite=made["invite"], name=name)["token"]
        for name in ("North", "East", "South", "West")
    }
    for tie in post(organiser, f"{path}/start")["rounds"][0]:
        post(organiser, f"{path}/award", round=1, name=tie["orange"], winner="orange")
    place = post(organiser, f"{path}/place-link", name=tie["orange"])
    admin = server.client()
    admin.post("/admin/sign-in", data={"token": ADMIN_TOKEN})
    assert admin.post("/admin/site", data=TEXTS).is_redirect
    link = place["place_url"].removeprefix(server.url)
    return {"path": path, "guests": guests, "place": place["place"], "link": link}


def read(server, stored):
    path, http = stored["path"], server.http
    league = http.get(f"/api/v1{path}").json()
    return {
        "first round": [league["rounds"][0], league["bracket"][0]],
        "guests": {
            name: [
                it["name"]
                for it in http.get("/api/v1/me/leagues", headers=bearer(token)).json()["leagues"]
            ]
            for name, token in stored["guests"].items()
        },
        "projector": http.get(f"{path}/projector").status_code,
        "place link": http.get(stored["link"]).status_code,
        "place": http.post(f"/api/v1{path}/join", json={"place": stored["place"]}).status_code,
        "texts": [
            TEXTS[field] in http.get(page).text
            for field, page in (("name", "/"), ("privacy", "/privacy"), ("legal", "/legal"))
        ],
    }
