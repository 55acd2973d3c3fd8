"""What a release offered must keep working in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released.probes import PROBES
from tests.released.probes.notes import as_released

STORED = {file: json.loads(file.read_text()) for file in Path(__file__).parent.glob("*.json")}


@pytest.mark.parametrize(
    ("file", "subject"),
    [(file, subject) for file in sorted(STORED) for subject in STORED[file].get("notes", ())],
    ids=lambda value: getattr(value, "stem", value),
)
def test_it_answers_as_the_release_did(file, subject, new_database, own_server):
    url, then = new_database(), STORED[file]["notes"][subject]
    shutil.copy(file.with_suffix(".db"), url.removeprefix("sqlite:///"))
    now = json.loads(json.dumps(PROBES[subject](own_server(url), STORED[file])))
    assert as_released(now, then) == then
