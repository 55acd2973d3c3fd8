"""Work left to do in a person's matches and leagues after a change to that person."""

import secrets
from enum import StrEnum, auto
from typing import NamedTuple


class FollowUpTask(StrEnum):
    FORGET_PLAYER = auto()
    FORGET_BROWSER = auto()
    SUSPEND = auto()
    RENAME = auto()
    MUTE_BLOCKED = auto()
    VACATION = auto()


class FollowUp(NamedTuple):
    """`token` is new each time, so that finishing an earlier run does not delete a newer one."""

    holder: str  # the stored name of its owner: a player's id or a browser's digest
    task: str
    token: str

    @classmethod
    def new(cls, owner: str, task: FollowUpTask) -> "FollowUp":
        return cls(owner, task, secrets.token_hex(6))
