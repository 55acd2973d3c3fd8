"""Notes, a pause, a vacation, a webhook and a puzzle streak."""

import time

from tests.support.api import ApiMatch, bearer
from tests.support.players import register, signed_in
from tests.support.visitors import visitor


def store(server):
    tokens = {seat: register(server, f"Long {seat}").json()["token"] for seat in ("orange", "blue")}

    def post(seat, path, **body):
        answer = server.http.post(f"/api/v1{path}", json=body, headers=bearer(tokens[seat]))
        return answer.raise_for_status().json()

    made = post("orange", "/matches", mode="remote", challenge="Long blue", clock={"days": 3})
    path = f"/matches/{made['id']}"
    post("blue", f"{path}/join")
    ApiMatch.stored(server, made["id"], tokens, None).start_clocks()
    post("orange", f"{path}/notes", text="Keep the Scepter.\nWatch 橙 <3")
    for seat in tokens:
        post(seat, f"{path}/pause")
    post("blue", "/me/vacation", days=3)
    post("orange", "/me/webhook", address=server.webhook_services.channel().address)
    streak, browser = f"{int(time.time()) // 86400}.4.Europe%2FBerlin", visitor(server)
    browser.cookies.set("hemloch_streak", streak, "127.0.0.1")
    signed_in(server, "Long orange", client=browser).get("/")
    cookies = {"named": dict(browser.cookies), "guest": {"hemloch_streak": streak}}
    return {"tokens": tokens, "match": made["id"], "cookies": cookies}


def read(server, stored):
    match = ApiMatch.stored(server, stored["match"], stored["tokens"], None)
    webhook = server.http.get("/api/v1/me/webhook", headers=match.headers("orange")).json()
    return {
        "notes": match.get("/notes", "orange").json(),
        "paused": match.view()["clock"]["paused"],
        "webhook": {key: webhook["webhook"][key] for key in ("service", "address")},
        "streaks": {
            who: server.client(cookies=kept).get("/me/data").json()["player"]["puzzle_streak"]
            for who, kept in stored["cookies"].items()
        },
    }
