"""Pin a release: `python -m tests.released.make NAME`.

It writes NAME.db, a backup with something of everything, and NAME.json, with that backup's secrets
and what the probes note. The files already here must never be made again.
"""

import json
import secrets
import shutil
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from tests.released.belongings import LATER, players, read_later
from tests.released.probes import PROBES
from tests.support.api import ApiMatch
from tests.support.cardsets import random_card_data
from tests.support.programs import eventually
from tests.support.server import ADMIN_TOKEN, Server, hemloch
from tests.support.visitors import create, guest_of, value_of, visitor
from tests.support.webhooks import WebhookServices


def new_matches(server, cards):
    matches = {
        "waiting": ApiMatch(server, join=False),
        "running": ApiMatch(
            server, join=False, name="Ørange 橙", first="orange", agendas=True, backs=["spires"]
        ),
        "finished": ApiMatch(server, agendas=True),
        "resigned": ApiMatch(server),
        "cancelled": ApiMatch(server, join=False),
        "closed": ApiMatch(server),
        "own cards": ApiMatch(server, "hotseat", cards=cards),
        "computer": ApiMatch(server, "bot", first="orange", level="easy"),
    }
    for name in ("own cards", "resigned"):
        matches[name].move()
    matches["finished"].play_out()
    matches["resigned"].post("/resign", "blue")
    matches["cancelled"].post("/cancel", "orange")
    return matches


def talk_and_take_back(server, running):
    """Blue holds a cookie and a token. Returns its unused seat link."""
    blue, path = guest_of(running, server), f"/m/{running.id}"
    orange = visitor(server)
    copy = "INSERT INTO credentials SELECT match_id, '{}', seat, '{}', at FROM credentials WHERE {}"
    running.tokens["blue"] = blue.cookies["hemloch_player"] + "-token"
    for secret, kind, held in (
        (running.tokens["blue"], "token", "kind = 'browser'"),
        (orange.cookies["hemloch_player"], "browser", "seat = 'orange'"),
    ):
        digest = sha256(secret.encode()).hexdigest()
        server.sql(copy.format(digest, kind, f"match_id = '{running.id}' AND {held}"))
    server.sql(f"UPDATE matches SET rev = rev + 1 WHERE id = '{running.id}'")
    running.move()
    running.move()
    blue.post(f"{path}/takeback", data={"seq": 4})
    orange.post(f"{path}/takeback/accept", data={"seq": 4})
    orange.post(f"{path}/takeback", data={"seq": 5})
    for text in ("Thank you <3", "Rude"):
        blue.post(f"{path}/chat", data={"text": text})
    for step in ("pass", "deploy masqued spires"):
        running.post("/moves", "blue", seq=5, steps=[step])
    return value_of(blue.post(f"{path}/link"), "link").partition("link=")[2]


def fill(server, folder):
    cards, key, browser = random_card_data(1), secrets.token_hex(16), visitor(server)
    matches = new_matches(server, cards)
    running, link = matches["running"], talk_and_take_back(server, matches["running"])
    Path(folder, "cards.json").write_text(json.dumps(cards))
    hemloch(server.database_url, "cards", "install", f"{folder}/cards.json").check_returncode()
    body = {"mode": "hotseat", "name": "Orange"}
    server.http.post("/api/v1/matches", json=body, headers={"Idempotency-Key": key})

    seat = create(browser, "hotseat", "By cookie; Zoë")
    companion = browser.post("/companions", data={"game": "seekers", "spent": "removed"})
    companion = companion.headers["location"]
    browser.post(f"{companion}/do/add-avatar", data={"seq": 1, "name": "First avatar"})
    record = matches["finished"].get("/record").text
    packed = browser.post("/replay", data={"record_text": record}).headers["location"]
    browser.post("/admin/sign-in", data={"token": ADMIN_TOKEN})
    browser.post(f"/admin/matches/{matches['closed'].id}/close", data={"reason": "Abandoned"})
    browser.post(f"/admin/matches/{running.id}/chat/2/hide")
    review = f"/m/{matches['resigned'].id}/review"
    eventually(
        lambda: browser.get(review) and ("done",) in server.sql("SELECT status FROM reviews")
    )
    return {
        "matches": {
            name: {
                "tokens": {seat: match.tokens.get(seat) for seat in ("orange", "blue")},
                "invite": match.invite,
                "view": match.view("orange"),
                "record": match.get("/record", "admin").json(),
            }
            for name, match in matches.items()
        },
        "cookie": browser.cookies["hemloch_player"],
        "cookies": dict(browser.cookies),
        "session": server.sql("SELECT digest FROM admin_sessions")[0][0],
        "idempotency_key": key,
        "belongings": players.store(server),
        "later": {subject: module.store(server) for subject, module in LATER.items()},
        "card_set": cards["id"],
        "addresses": {
            "LINK": link,
            "COMPANION": companion.removeprefix("/companions/"),
            "PACKED": packed.removeprefix("/replay/"),
        },
        "pages": {
            "/": seat,
            companion: "First avatar",
            review: "Review",
            f"/admin/matches/{running.id}": "Thank you &lt;3",
            f"/admin/matches/{running.id}?as=blue": "deploy masqued spires",
            "/admin/audit": "Abandoned",
        },
    }


def on_a_server(work, database=None):
    with tempfile.TemporaryDirectory() as folder:
        if database:
            shutil.copy(database, f"{folder}/hemloch.db")
        services = WebhookServices()
        server = Server(f"sqlite:///{folder}/hemloch.db", webhook_hosts=services.origin).start()
        server.webhook_services = services
        try:
            return work(server, folder)
        finally:
            server.close()
            services.close()


def main(name):
    backup = Path(__file__).with_name(f"{name}.db")

    def fill_and_back_up(server, folder):
        stored = fill(server, folder)
        hemloch(server.database_url, "backup", backup).check_returncode()
        return stored

    stored = on_a_server(fill_and_back_up)
    stored["found"] = on_a_server(
        lambda server, _: players.read(server, stored["belongings"]), backup
    )
    stored["found later"] = on_a_server(lambda server, _: read_later(server, stored), backup)
    stored["notes"] = {
        subject: on_a_server(lambda server, _, probe=probe: probe(server, stored), backup)
        for subject, probe in PROBES.items()
    }
    backup.chmod(0o644)
    backup.with_suffix(".json").write_text(json.dumps(stored) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
