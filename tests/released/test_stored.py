"""Databases written by releases must open whole, and play on, in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released.belongings import players, read_later
from tests.released.probes.notes import as_released
from tests.support.api import ApiMatch, bearer
from tests.support.server import ADMIN_TOKEN, hemloch

RELEASED = sorted(Path(__file__).parent.glob("*.db"))


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_a_released_database_opens_and_plays_on(file, database_url, own_server):
    if database_url.startswith("sqlite"):
        shutil.copy(file, database_url.removeprefix("sqlite:///"))
    else:
        assert hemloch(database_url, "restore", file).returncode == 0
    server, expected = own_server(database_url), json.loads(file.with_suffix(".json").read_text())

    headers = {"Cookie": f"hemloch_player={expected['cookie']}", **bearer(ADMIN_TOKEN)}
    for path, shown in expected["pages"].items():
        assert shown in server.http.get(path, headers=headers).raise_for_status().text
    assert ApiMatch(server, cards=expected["card_set"]).view()["status"] == "playing"

    if then := expected.get("found"):
        assert as_released(players.read(server, expected["belongings"]), then) == then
    if then := expected.get("found later"):
        assert as_released(read_later(server, expected), then) == then

    matches = {}
    for name, then in expected["matches"].items():
        match = ApiMatch.stored(server, then["view"]["id"], then["tokens"], then["invite"])
        assert as_released(match.view("orange"), then["view"]) == then["view"]
        assert as_released(match.get("/record", "admin").json(), then["record"]) == then["record"]
        matches[name] = match
    matches["waiting"].tokens["blue"] = matches["waiting"].join().json()["token"]
    for name in ("waiting", "own cards", "computer"):
        seq = matches[name].view()["seq"]
        assert matches[name].move()["seq"] == seq + 1
    assert matches["running"].play_out()["status"] == "finished"
