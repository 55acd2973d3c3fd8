"""Logs stored under rules version 1. They are never regenerated: each release must read them."""

import json
from pathlib import Path

import msgspec
import pytest

from hemloch.companions.ledger import opened
from hemloch.companions.seekers import SEEKERS
from hemloch.companions.witch import WITCH


@pytest.mark.parametrize("book", [SEEKERS, WITCH], ids=lambda book: book.game)
def test_stored_logs_with_every_action_replay_to_their_states(book):
    taken = set()
    for path in (Path(__file__).parent / "golden").glob(f"{book.game}*.json"):
        golden = json.loads(path.read_bytes())
        (_, start), *entries = golden["log"]
        ledger = opened(book, 1, start)
        for seq, (kind, payload) in enumerate(entries, 2):
            ledger = ledger.then(seq, kind, payload)
        assert ledger.state == msgspec.convert(golden["state"], type(ledger.state))
        taken |= {type(deed.action) for deed in ledger.deeds if deed.action}
    assert taken == set(book.actions.__args__)
