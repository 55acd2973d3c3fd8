"""All the checks together, from a command or from inside a server."""

import asyncio
from dataclasses import replace
from pathlib import Path

from hemloch.model.hosting import Finding, LastBackup, ServerStart
from hemloch.runtime.context import Runtime
from hemloch.services.computer import health
from hemloch.services.doctor import address, machine
from hemloch.settings import Settings, Tunnel
from hemloch.storage import hosting
from hemloch.wording.doctor import finding


async def from_a_command(given: Settings) -> list[Finding]:
    """It also reads all of a SQLite file, which is too slow for a page."""
    database, start, last = machine.inspect_database(given)
    settings = _as_last_started(given, start)
    error, interpreted = await health.try_a_worker()
    computer = _computer(error, bool(interpreted))
    return [database, *await _others(settings, start, last, computer, "")]


async def from_a_server(runtime: Runtime, ignored_proxy: str) -> list[Finding]:
    """`ignored_proxy` is that of the admin's own request."""
    start, last, database = await runtime.db.read(
        lambda connection: (
            hosting.find_start(connection),
            hosting.find_backup(connection),
            machine.database_finding(connection, runtime.settings),
        )
    )
    computer = _computer(runtime.computer.error, runtime.computer.interpreted)
    return [database, *await _others(runtime.settings, start, last, computer, ignored_proxy)]


async def last_backup(runtime: Runtime) -> Finding:
    last = await runtime.db.read(hosting.find_backup)
    return await asyncio.to_thread(machine.check_backup, runtime.settings, last)


async def is_our_token(runtime: Runtime, token: str) -> bool:
    return bool(token) and token == (await runtime.db.read(hosting.find_start)).token


def _as_last_started(given: Settings, start: ServerStart) -> Settings:
    """A terminal seldom has the server's environment, and never its tunnel's address."""
    settings = replace(given, backup_dir=given.backup_dir or start.backup_dir)
    if not start.tunnel_file:
        return replace(settings, public_url=given.public_url or start.public_url)
    tunnel = Tunnel(start.public_url, Path(start.tunnel_file), 0)
    return replace(settings, tunnel=tunnel, public_url="") if tunnel.file.exists() else settings


def _computer(error: str, interpreted: bool) -> Finding:
    if error:
        return finding("computer/off", why=error)
    return finding("computer/slow" if interpreted else "computer/ok")


async def _others(
    settings: Settings,
    start: ServerStart,
    last: LastBackup | None,
    computer: Finding,
    ignored_proxy: str,
) -> list[Finding]:
    on_disk = await asyncio.to_thread(machine.check_disk, settings, last)
    # Only the database has the token by which the server can be told from another.
    reached = await address.check(settings, start.token, ignored_proxy) if last else []
    alerts = address.check_alerts(settings), address.check_webhooks(settings)
    return [*on_disk, computer, *reached, *alerts]
