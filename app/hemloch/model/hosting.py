"""What a host keeps an eye on: the last start, the backups, and the doctor's findings."""

from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

DAILY_BACKUPS_KEPT: Final = 7
UPGRADE_COPY_DAYS: Final = 30


class ServerStart(Struct, frozen=True):
    """How a server was last started. Only a server on this very database knows `token`."""

    token: str = ""
    public_url: str = ""
    tunnel_file: str = ""
    backup_dir: str = ""


class LastBackup(Struct, frozen=True):
    """`file` is the latest daily backup. `error` says why a try since then failed. A server that is
    making one keeps `claimed_until` in the future.
    """

    file: str = ""
    error: str = ""
    made_at: int = 0
    failed_at: int = 0
    claimed_until: int = 0


class BackupFile(Struct, frozen=True):
    """`schema` is that of a copy from before an upgrade, and empty for a daily backup."""

    name: str
    at: int
    size: int
    schema: str


class Severity(StrEnum):
    OK = auto()
    NOTE = auto()
    FAULT = auto()


class Finding(Struct, frozen=True):
    topic: str
    severity: Severity
    text: str
    remedy: str = ""


class ProbeAnswer(Struct, frozen=True):
    """What a server tells the doctor of the request that it got. The rest needs `is_ours`."""

    is_ours: bool
    forwarded: bool = False
    ignored_proxy: str = ""
