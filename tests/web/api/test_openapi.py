import subprocess
import sys

from tests.support.api import ApiMatch, bearer
from tests.support.players import register

CLUB = "leagues|leaderboard|seek|blocks|mute|report|admin|players/"


def fuzzed(server, folder, id_, token, *flags):
    config = folder / "schemathesis.toml"
    config.write_text(f'[parameters]\n"path.id" = "{id_}"\n')
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "--config-file", config),
        *("run", f"{server.url}/api/v1/openapi.json", "--checks", checks),
        *("--phases", "fuzzing", "--mode", "all", "--seed", "1", "--suppress-health-check", "all"),
        *("--header", f"Authorization: Bearer {token}", *flags),
    ]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_schemathesis_finds_no_server_error_and_no_undocumented_answer(each_server, tmp_path):
    match = ApiMatch(each_server, "hotseat")
    # A stream never ends, and resigning would leave nothing to play.
    flags = "--max-examples", "15", "--exclude-path-regex", f"events|resign|{CLUB}"
    assert "Tested: 14" in fuzzed(each_server, tmp_path, match.id, match.tokens["orange"], *flags)


def test_nor_does_it_as_a_leagues_organiser(shared_servers, tmp_path):
    server = shared_servers("postgres")
    token, body = register(server).json()["token"], {"name": "Dusk", "format": "swiss"}
    league = server.http.post("/api/v1/leagues", json=body, headers=bearer(token)).json()
    flags = "--max-examples", "3", "--include-path-regex", CLUB
    assert "Tested: 26" in fuzzed(server, tmp_path, league["id"], token, *flags)
