"""The computer of an earlier release, asked through its `hemloch advise`."""

import json
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

from hemloch.engine import Playthrough
from hemloch.formats.records import Record

# One process answers all the questions, since to start one takes longer than most moves do.
_ADVISER = """
import contextlib, io, pkgutil, sys
main, questions = pkgutil.resolve_name(sys.argv[1]), sys.stdin
sys.argv = ["hemloch", "advise", "-", "--json", "--level", sys.argv[2]]
for record in questions:
    sys.stdin = io.TextIOWrapper(io.BytesIO(record.encode()))
    with contextlib.suppress(SystemExit):
        main()
    sys.stdout.flush()
"""


def earlier_move(folder: Path, level: str, play: Playthrough) -> tuple[str, ...]:
    adviser = _adviser(folder, level)
    assert adviser.stdin and adviser.stdout
    record = Record(play).to_data() | {"cards": play.state.setup.cards.to_data()}
    print(json.dumps(record), file=adviser.stdin, flush=True)
    return tuple(json.loads(adviser.stdout.readline())["steps"])


@cache
def _adviser(folder: Path, level: str) -> "subprocess.Popen[str]":
    """It ends when this process does."""
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    root = folder / "app" if (folder / "app/hemloch").exists() else folder
    command = [sys.executable, "-c", _ADVISER, project["scripts"]["hemloch"], level]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=root, stdin=pipe, stdout=pipe, text=True)
