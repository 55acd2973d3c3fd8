"""A user set of release 1.1.0 gains a first version at the upgrade."""

import json

from sqlalchemy import text

from hemloch.storage.connection import open_engine, parse_url, reading, writing
from hemloch.storage.editor import versions
from hemloch.storage.migrations import migrate
from hemloch.views.editor.versions import default_choice, listed_versions
from tests.support.editor import HOUSE, edited_draft

STORING = text(
    "INSERT INTO my_sets (id, holder, name, manuscript, stamps, mistakes, rev, at) "
    "VALUES ('old', 'ann', 'Mine', :set_draft, '[]', 0, 2, 5)"
)


def test_its_next_change_is_compared_with_the_cards_that_it_had(database_url):
    stored = edited_draft(HOUSE, "spoil-1", {"name": "Zoë’s Orb"})
    migrate(url := parse_url(database_url), to="0025")
    with open_engine(url) as engine, writing(engine) as connection:
        connection.execute(STORING, {"set_draft": json.dumps(stored)})
    migrate(url)
    with open_engine(url) as engine, reading(engine) as connection:
        kept = versions.of_set(connection, "old")

    [first] = listed_versions(stored, kept)
    assert (first.title, first.is_present, first.version.tested) == ("Version 1", True, False)
    changed = listed_versions(edited_draft(stored, "spoil-1", {"name": "Later"}), kept)
    assert (default_choice(changed), changed[0].differing) == (first.choice, ["Zoë’s Orb"])
