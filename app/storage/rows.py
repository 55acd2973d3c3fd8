"""Rows as plain values. Field order follows the tables."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection


class MatchRow(Struct, frozen=True, gc=False):
    """`seq` counts log entries; `rev` rises with every change, chat and credentials too."""

    id: str
    game: str
    mode: str
    status: str
    seq: int
    rev: int
    to_act: str | None
    result: str | None
    public: bool
    orange: str
    blue: str
    search: str
    offer: str | None
    rematch: str | None
    created_at: int
    updated_at: int


class Entry(Struct, frozen=True, gc=False):
    """A line of the log. The payload stays JSON text until read, which keeps the cache small."""

    match_id: str
    seq: int
    kind: str
    actor: str
    payload: str
    at: int

    @property
    def data(self) -> dict[str, Any]:
        return msgspec.json.decode(self.payload, type=dict[str, Any])


class Credential(Struct, frozen=True, gc=False):
    """`kind` is `token` or `browser`, which hold a seat, or `invite` or `link`, which claim one."""

    match_id: str
    digest: str
    seat: str
    kind: str
    at: int


class ChatLine(Struct, frozen=True, gc=False):
    match_id: str
    number: int
    seat: str
    text: str
    hidden: bool
    at: int


class Stored(Struct, frozen=True):
    """All that one match holds, read in one snapshot."""

    row: MatchRow
    entries: tuple[Entry, ...]
    credentials: tuple[Credential, ...]
    chat: tuple[ChatLine, ...]


class Write(Struct, frozen=True):
    """A change to one match, which lands only if the stored row is still `before`."""

    before: MatchRow | None
    after: MatchRow
    entries: tuple[Entry, ...] = ()
    granted: tuple[Credential, ...] = ()
    revoked: tuple[Credential, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    also: tuple[Callable[[Connection], object], ...] = ()
