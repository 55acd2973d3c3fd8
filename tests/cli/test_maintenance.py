import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hemloch.cli.main import run
from hemloch.storage.schema import metadata
from tests.support.api import ApiMatch


@pytest.fixture
def command(monkeypatch, capsys):
    def call(database_url, *arguments):
        monkeypatch.setenv("HEMLOCH_DATABASE_URL", database_url)
        status = run([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return call


def contents(server):
    return {
        table.name: sorted(map(tuple, server.sql(f"SELECT * FROM {table.name}")))
        for table in metadata.sorted_tables
        if table.name not in ("admin_sessions", "verifications", "uptime", "last_start")
    }


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_everything_moves_between_running_servers(
    own_server, new_database, command, tmp_path, source, target
):
    old, new = own_server(new_database(source), wait=False), own_server(new_database(target))
    match, waiting = ApiMatch(old.ready(), name="Ørange 橙"), ApiMatch(old, join=False)
    match.move()
    match.post("/moves", "orange", seq=0, steps=["pass"])
    file = tmp_path / "backup.db"
    assert command(old.database_url, "backup", file) == (0, f"Saved 2 matches to {file}\n")
    saved = file.read_bytes()
    assert command(new.database_url, "restore", file) == (0, "Restored 2 matches\n")
    assert contents(new) == contents(old)
    assert file.read_bytes() == saved

    match.server = waiting.server = new
    seq = match.move()["seq"]
    assert waiting.join().status_code == 200
    assert "left alone: 2 matches, 2 not as" in command(new.database_url, "restore", file)[1]
    assert match.view()["seq"] == seq


def test_a_backup_taken_during_play_is_one_moment(each_server, command, own_server, tmp_path):
    stop, matches = threading.Event(), []

    def play():
        while not stop.is_set():
            matches.append(ApiMatch(each_server))
            for _ in range(5):
                matches[-1].move()

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        status, _ = command(each_server.database_url, "backup", tmp_path / "backup.db")
        stop.set()
        playing.result()
    assert status == 0
    copy = own_server(f"sqlite:///{tmp_path}/backup.db")
    logged = "(SELECT max(seq) FROM entries WHERE match_id = matches.id)"
    assert copy.sql(f"SELECT id FROM matches WHERE seq IS NOT {logged}") == []


def test_backup_and_restore_refuse_to_do_harm(server, command, tmp_path):
    url, file = server.database_url, tmp_path / "notes.txt"
    file.write_text("shopping list " * 20)
    for arguments, says in [
        (("backup", file), "add --force"),
        (("backup", url.removeprefix("sqlite:///"), "--force"), "is the database itself"),
        (("backup", tmp_path / "no" / "folder.db"), "cannot write"),
        (("restore", file), "not a readable Hemloch backup"),
        (("restore", tmp_path / "missing.db"), "no file"),
    ]:
        status, output = command(url, *arguments)
        assert status == 1
        assert says in output
    assert "no database at" in command(f"sqlite:///{tmp_path}/typo.db", "backup", "x.db")[1]
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_prune_removes_only_old_unfinished_matches_and_only_when_told(
    own_server, database_url, command
):
    server = own_server(database_url)
    waiting, playing, finished = ApiMatch(server, join=False), ApiMatch(server), ApiMatch(server)
    finished.post("/resign", "blue")
    server.sql("UPDATE matches SET updated_at = updated_at - 31 * CAST(86400000 AS BIGINT)")
    server.sql("INSERT INTO players (id, secret, at) VALUES ('guest', '', 0)")
    fresh = ApiMatch(server)
    assert command(database_url, "prune", "--days", 30)[1].splitlines() == [
        "Found 2 matches with no move for 30 days; add --yes to remove them",
        "Also found 1 guest player that nobody has used",
    ]
    assert playing.get().status_code == 200
    assert command(database_url, "prune", "--days", 30, "--yes")[1].startswith("Removed 2 matches")
    statuses = [match.get().status_code for match in (waiting, playing, finished, fresh)]
    assert statuses == [404, 404, 200, 200]
