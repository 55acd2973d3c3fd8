"""A record packed into an address, so that an uploaded one needs no storage.

It is the record's JSON, deflated, in URL-safe Base64. Each step is written as its index among the
sorted options, which the rules version fixes.
"""

import base64
import json
import zlib
from typing import Final

from app.engine import apply, start
from app.formats.records import LARGEST_RECORD, Record, RecordError, record_data, record_from
from app.formats.text import from_json

_DAMAGED: Final = "This replay's address is incomplete or damaged."


def pack(record: Record) -> str:
    state, picks = start(record.play.state.setup), []
    for step in record.play.steps:
        picks.append(state.decision.options.index(step))
        state = apply(state, step)
    data = record_data(record.play, record.resigned, record.names) | {"steps": picks}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> Record:
    """An address is anyone's to make up, so it is checked like any record."""
    try:
        inflater = zlib.decompressobj()
        raw = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), LARGEST_RECORD)
        data = from_json(raw.decode())
        if not (inflater.eof and isinstance(data, dict)):
            raise RecordError(_DAMAGED)
        opening = record_from(data | {"steps": []})
        play = opening.play
        for pick in data["steps"]:
            play = play.after([play.state.decision.options[pick]])
        if opening.resigned and play.state.over:
            raise RecordError(_DAMAGED)
    except (ValueError, LookupError, TypeError, zlib.error):
        raise RecordError(_DAMAGED) from None
    return Record(play, opening.resigned, opening.names)
