"""Logs stored under rules version 1. They are never regenerated: each release must read them."""

import json
from pathlib import Path

import msgspec
import pytest

from hemloch.companions.ledger import opened
from hemloch.companions.seekers import SEEKERS
from hemloch.companions.witch import WITCH


@pytest.mark.parametrize("book", [SEEKERS, WITCH], ids=lambda book: book.game)
def test_a_stored_log_with_every_action_replays_to_its_state(book):
    golden = json.loads((Path(__file__).parent / "golden" / f"{book.game}.json").read_bytes())
    (_, start), *entries = golden["log"]
    ledger = opened(book, 1, start)
    for seq, (kind, payload) in enumerate(entries, 2):
        ledger = ledger.then(seq, kind, payload)
    assert ledger.state == msgspec.convert(golden["state"], type(ledger.state))
    assert {type(deed.action) for deed in ledger.deeds if deed.action} == set(book.actions.__args__)
