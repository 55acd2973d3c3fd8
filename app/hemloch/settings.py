"""Settings, read from `HEMLOCH_*` environment variables."""

import ipaddress
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from platformdirs import user_data_path

from hemloch.errors import Fatal
from hemloch.text import whole_number

PUSH_HOSTS: Final = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.notify.windows.com",
    "*.push.apple.com",
)
WEBHOOK_ORIGINS: Final = ("https://ntfy.sh", "https://discord.com", "https://hooks.slack.com")
BACKUPS_OFF: Final = "off"


@dataclass(frozen=True, slots=True)
class Tunnel:
    """That of `serve --share`. Every process can see its `file`, which exists while the server
    runs, and is empty once the tunnel has ended.
    """

    url: str
    file: Path
    opened_at: int

    @property
    def is_open(self) -> bool:
        try:
            return self.file.stat().st_size > 0
        except OSError:
            return False


@dataclass(frozen=True, slots=True)
class Settings:
    database_url: str = field(repr=False)
    admin_token: str = field(default="", repr=False)
    rate_limits: bool = True
    public_url: str = ""
    trusted_proxies: tuple[str, ...] = ()
    log_level: str = "info"
    bot_workers: int | None = None
    """None is one for each core."""
    push_hosts: tuple[str, ...] = PUSH_HOSTS
    push_contact: str = ""
    webhook_origins: tuple[str, ...] = WEBHOOK_ORIGINS
    invited_only: bool = False
    backup_dir: str = ""
    """A folder, or BACKUPS_OFF. Empty is `backups` beside a SQLite file, and none on Postgres."""
    # `serve` finds these two out for itself.
    tunnel: Tunnel | None = None
    network_url: str = ""

    @property
    def public_address(self) -> str:
        """The tunnel's while it lasts, or else the configured one."""
        return self.tunnel.url if self.tunnel and self.tunnel.is_open else self.public_url

    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        def read(name: str) -> str:
            return env.get(f"HEMLOCH_{name}", "").strip()

        def choose(name: str, *choices: str) -> str:
            value = read(name).lower() or choices[0]
            if value not in choices:
                raise Fatal(f"HEMLOCH_{name} must be one of {', '.join(choices)}, not {value!r}")
            return value

        return cls(
            database_url=read("DATABASE_URL") or _default_database(),
            admin_token=_admin_token(read("ADMIN_TOKEN")),
            rate_limits=choose("RATE_LIMITS", "on", "off") == "on",
            public_url=_public_url(read("PUBLIC_URL")),
            trusted_proxies=_proxies(read("TRUSTED_PROXIES")),
            log_level=choose("LOG_LEVEL", "info", "debug", "warning", "error"),
            bot_workers=_bot_workers(read("BOT_WORKERS")),
            push_hosts=_push_hosts(read("PUSH_HOSTS").lower()),
            push_contact=_push_contact(read("PUSH_CONTACT")),
            webhook_origins=_webhook_origins(read("WEBHOOK_HOSTS").lower(), read("PUSH_HOSTS")),
            invited_only=choose("REGISTRATION", "open", "invited") == "invited",
            backup_dir=_backup_dir(read("BACKUP_DIR")),
        )


def _default_database() -> str:
    try:
        return f"sqlite:///{user_data_path('hemloch', appauthor=False) / 'hemloch.db'}"
    except RuntimeError:
        raise Fatal("HEMLOCH_DATABASE_URL must be set, as this user has no home folder") from None


def _admin_token(value: str) -> str:
    if not (value.isascii() and value.isprintable()):
        raise Fatal("HEMLOCH_ADMIN_TOKEN must be printable ASCII, as it travels in a header")
    return value


def _public_url(value: str) -> str:
    if not value:
        return ""
    with suppress(ValueError):
        parts = urlsplit(value.lower())
        origin = f"{parts.scheme}://{parts.netloc}"
        if parts.scheme in ("http", "https") and origin == value.lower().rstrip("/"):
            return origin
    raise Fatal(f"HEMLOCH_PUBLIC_URL must be like https://example.org, with no path, not {value!r}")


def _backup_dir(value: str) -> str:
    if value.lower() in (BACKUPS_OFF, "none"):
        return BACKUPS_OFF
    try:
        return value and str(Path(value).expanduser().absolute())
    except RuntimeError:
        raise Fatal(
            f"HEMLOCH_BACKUP_DIR names a home folder that is not there: {value!r}"
        ) from None


def _push_hosts(value: str) -> tuple[str, ...]:
    hosts = () if value == "none" else tuple(value.replace(",", " ").split()) or PUSH_HOSTS
    for host in hosts:
        if not re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?", host):
            raise Fatal(
                f"HEMLOCH_PUSH_HOSTS must list hosts like *.example.org, or be none, not {host!r}"
            )
    return hosts


def _webhook_origins(value: str, push_hosts: str) -> tuple[str, ...]:
    """A host who has listed the push services expects no post to anywhere else."""
    if value == "none":
        return ()
    if not (hosts := value.replace(",", " ").split()):
        return () if push_hosts else WEBHOOK_ORIGINS
    origins = []
    for host in hosts:
        found = re.fullmatch(r"(https?://)?([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::([0-9]+))?)/?", host)
        if not found or (found[3] and not whole_number(found[3], 1, 65535)):
            raise Fatal(
                "HEMLOCH_WEBHOOK_HOSTS must list hosts like ntfy.example.org or "
                f"http://192.168.1.5:8080, or be none, not {host!r}"
            )
        origins.append((found[1] or "https://") + found[2].removesuffix(":443"))
    return tuple(origins)


def _push_contact(value: str) -> str:
    if re.fullmatch(r"(mailto:)?[^\s@:]+@[\w-]+(\.[\w-]+)+", value):
        return "mailto:" + value.removeprefix("mailto:")
    if value and not re.fullmatch(r"https://\S+", value):
        raise Fatal(f"HEMLOCH_PUSH_CONTACT must be an email address or an https one, not {value!r}")
    return value


def _proxies(value: str) -> tuple[str, ...]:
    try:
        entries = value.replace(",", " ").split()
        return tuple(str(ipaddress.ip_network(entry, strict=False)) for entry in entries)
    except ValueError as error:
        raise Fatal(f"HEMLOCH_TRUSTED_PROXIES must list addresses or networks: {error}") from None


def _bot_workers(value: str) -> int | None:
    if not value:
        return None
    if workers := whole_number(value, 1, 64):
        return workers
    raise Fatal(f"HEMLOCH_BOT_WORKERS must be a number from 1 to 64, not {value!r}")
