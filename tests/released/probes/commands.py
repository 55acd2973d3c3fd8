"""Each command with each of its flags: the exit status, and the JSON that it prints."""

import io
import json
import os
import re
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import entry_points
from pathlib import Path
from unittest.mock import patch

from tests.released.probes.notes import each, shape
from tests.support.server import environment

HELPED = (
    *("serve", "replay", "advise", "simulate", "backup", "restore", "prune"),
    *(f"cards {verb}" for verb in ("template", "check", "install", "list", "remove")),
    *(f"matches {verb}" for verb in ("list", "show", "export", "verify")),
)


def run(database_url, *arguments):
    """The installed `hemloch`, in this process: its exit status and what it printed."""
    (script,) = entry_points(group="console_scripts", name="hemloch")
    with (
        patch.dict(os.environ, environment(database_url)),
        patch("sys.argv", ["hemloch", *map(str, arguments)]),
        redirect_stdout(io.StringIO()) as printed,
        redirect_stderr(io.StringIO()),
    ):
        try:
            script.load()()
        except SystemExit as stop:
            return stop.code, printed.getvalue()


def probe(server, stored):
    ids = {name: match["view"]["id"] for name, match in stored["matches"].items()}
    url, notes = server.database_url, {}

    def note(line, read=lambda text: None, database_url=url):
        words = [named.get(word, word) for word in line.split()]
        status, printed = run(database_url, *words)
        notes[line] = [status, read(printed)]

    def lines(text):
        return [json.loads(line) for line in text.splitlines()]

    def shapes(text):
        return shape(lines(text))

    def keys(text):
        return each(json.loads(text))

    with tempfile.TemporaryDirectory() as folder:
        files = {name.upper(): match["record"] for name, match in stored["matches"].items()}
        files |= {"SET": files["OWN CARDS"]["cards"] | {"id": "another"}, "BAD": {}}
        named = {name: Path(folder, name) for name in (*files, "BACKUP")}
        named |= {"ID": ids["running"], "LINK": f"{server.url}/m/{ids['finished']}/replay"}
        for name, data in files.items():
            named[name].write_text(json.dumps(data))

        for command in HELPED:
            note(f"{command} --help", lambda text: each(re.findall(r"--[a-z-]+", text)))
        note("replay RUNNING FINISHED RESIGNED WAITING --json", lines)
        note("replay BAD RESIGNED --json", lines)
        note("advise RUNNING FINISHED --level easy --json", shapes)
        for level in ("normal", "hard"):
            note(f"advise FINISHED --level {level} --json", lines)
        note("simulate --matches 2 --level easy --seed 3 --jobs 1 --agendas --json", simulated)
        note("simulate --matches 1 --level easy --cards SET --backs --no-agendas")
        note("simulate --matches 0")
        if "later" in stored:
            for command in ("arena", "doctor"):
                note(f"{command} --help", lambda text: each(re.findall(r"--[a-z-]+", text)))
            note("arena 0 easy --matches 2 --cards house-2 --jobs 1 --json", shapes)
            note("simulate --matches 1 --level easy --against house-2 --jobs 1 --json", keys)
        note("cards template", lambda text: 'id = "house-1"' in text)
        for line in ("check SET", "check BAD", "install SET", "install SET --replace"):
            note(f"cards {line}")
        note("cards list", lambda text: each(line.split()[0] for line in text.splitlines()))
        note("cards remove another")
        note("cards remove house-1")
        note("matches list --limit 0 --json", lines)
        note("matches list ørange --status playing --mode remote --idle 0s --json", lines)
        note("matches show ID --at 9 --as blue")
        note("matches export LINK", json.loads)
        note("matches export ID --log", json.loads)
        note("matches verify")
        note("matches verify ID LINK")
        note("matches show aaaaaaaaaaaa")
        note("backup BACKUP")
        note("backup BACKUP --force")
        restored = f"sqlite:///{folder}/restored.db"
        note("restore BACKUP", database_url=restored)
        note("matches list --json", lines, restored)
        note("prune --days 36500 --yes")
    return notes


def simulated(text):
    """Which cards come up is the computer's affair, so a share may be a number or null."""

    def fields(value):
        if isinstance(value, dict):
            return {key: fields(inner) for key, inner in value.items()}
        return [fields(inner) for inner in value] if isinstance(value, list) else None

    return fields(json.loads(text))
