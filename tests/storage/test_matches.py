import pytest
from msgspec.structs import replace

from hemloch.engine import Reason, Result
from hemloch.model.change import Change
from hemloch.model.clock import Clock, TimeControl
from hemloch.model.ending import Status
from hemloch.model.match import Mode, Summary
from hemloch.model.offers import Offer, OfferKind
from hemloch.model.scoreline import Scoreline
from hemloch.storage import matches, schema
from tests.support.matches import SeatedMatch

OTHER_VALUES = {
    "rated": True,
    "voided": True,
    "unrated": True,
    "league": "abcdefghjkmn",
    "muted": "blue orange",
    "clock": Clock.new(TimeControl(60, 5)),
    "since": 7,
    "waited": 8,
    "stops": 2,
    "paused": True,
    "orange_vacation": 1_800_000_000_000,
    "blue_vacation": 1_800_000_000_001,
    "scoreline": Scoreline(2, 3, (14, 9), (0, 3)),
    "orange_player": "abcdefghjkmn",
    "blue_player": "abcdefghjkmp",
    "challenged": "Åke",
    "game": "seekers",
    "mode": Mode.BOT,
    "status": Status.FINISHED,
    "seq": 7,
    "to_act": "blue",
    "result": Result("blue", Reason.RESIGNED, None),
    "public": True,
    "orange": "Zoë",
    "blue": "Åke",
    "search": "zoe ake",
    "offer": Offer(OfferKind.REMATCH, "blue"),
    "rematch": "abcdefghjkmn",
    "created_at": 1,
    "updated_at": 2,
}


def test_the_summary_has_a_field_for_every_column():
    columns = set(schema.matches.columns.keys())
    assert set(Summary.__struct_fields__) - {"result_unreadable"} == columns
    assert OTHER_VALUES.keys() == columns - {"id", "rev"}


@pytest.mark.anyio
async def test_one_commit_stores_whichever_column_each_match_changed(runtime):
    changes = []
    for column, value in OTHER_VALUES.items():
        change = Change(before := await (await SeatedMatch.create(runtime)).now(), at=0)
        assert getattr(before, column) != value
        change.after = replace(before, rev=before.rev + 1, **{column: value})
        changes.append(change)
    await runtime.db.commit(changes)
    loaded = await runtime.db.read(lambda it: [matches.load(it, c.after.id) for c in changes])
    for stored, change in zip(loaded, changes, strict=True):
        for field in Summary.__struct_fields__:
            assert getattr(stored, field) == getattr(change.after, field)
