import json
import re
import subprocess
import sys

import pytest

from tests.support.api import ApiMatch, bearer
from tests.support.players import register
from tests.support.server import ADMIN_TOKEN

CLUB = "leagues|leaderboard|seek|vacation|blocks|webhook|mute|report|admin|players/"
"""A seat's token opens few of these routes, so they have a test of their own."""


def test_schemathesis_finds_no_server_error_and_no_undocumented_answer(each_server, tmp_path):
    match = ApiMatch(each_server, "hotseat")
    config = tmp_path / "schemathesis.toml"
    config.write_text(f'[parameters]\n"path.id" = "{match.id}"\n')
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "--config-file", config),
        *("run", f"{each_server.url}/api/v1/openapi.json", "--checks", checks),
        *("--phases", "fuzzing", "--mode", "all", "--max-examples", "15", "--seed", "1"),
        *("--header", f"Authorization: Bearer {match.tokens['orange']}"),
        # A stream never ends, and resigning or aborting would leave nothing to play.
        *("--exclude-path-regex", f"events|resign|abort|{CLUB}", "--suppress-health-check", "all"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 20" in run.stdout


@pytest.mark.postgres
def test_the_clubs_routes_answer_odd_input_as_they_are_documented(shared_servers):
    server = shared_servers("postgres")
    player, match = register(server).json(), ApiMatch(server)
    fit = {
        "name": player["name"], "format": "swiss", "round": 1, "winner": "draw",
        "reason": "Odd", "action": "unsilence", "match": match.id, "seat": "blue", "uses": 1,
        "invite": "", "new_name": "", "rounds": 1, "cards": None, "address": "dusk", "days": 3,
    }  # fmt: skip
    asked = {"name": "Dusk", "format": "swiss"}
    league = server.http.post("/api/v1/leagues", json=asked, headers=bearer(player["token"])).json()
    document = server.http.get("/api/v1/openapi.json").json()
    routes = [(path, *it) for path, some in document["paths"].items() for it in some.items()]
    for path, method, described in (it for it in routes if re.search(CLUB, it[0])):
        id_, token = league["id"], ADMIN_TOKEN if "admin" in path else player["token"]
        if "matches" in path:
            id_, token = match.id, match.tokens["blue"]
        schema = re.search(r"schemas/(\w+)", str(described.get("requestBody")))
        fields = document["components"]["schemas"][schema[1]]["properties"] if schema else {}
        body = {it: fit[it] for it in fields if it in fit} | (
            {"clock": "1d"} if "seek" in path else {}
        )
        odd = [(id_, body | {it: value}) for it in body for value in ("\0", "ж" * 5000, 10**30)]
        for address, sent in [(id_, body), ("%00", body), *odd]:
            url, content = path.format(id=address, name=address), json.dumps(sent)
            answer = server.http.request(method, url, content=content, headers=bearer(token))
            assert answer.status_code < 500, (url, sent)
            assert str(answer.status_code) in described["responses"], (url, sent)
