import subprocess
import sys

from tests.support.api import ApiMatch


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
        # A stream never ends, and resigning would leave nothing to play.
        *("--exclude-path-regex", "events|resign", "--suppress-health-check", "all"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 14" in run.stdout
