"""What the doctor finds, and how to mend it. Hosts read it, so it is only in English."""

from typing import Final

from hemloch.model.hosting import Finding, Severity

_OK, _NOTE, _FAULT = Severity.OK, Severity.NOTE, Severity.FAULT

_FINDINGS: Final[dict[str, tuple[Severity, str, str]]] = {
    "settings/bad": (_FAULT, "{why}.", "Correct it. The other checks need the settings."),
    "database/ok": (_OK, "{place} answers, on {engine}, and has today’s schema {schema}.", ""),
    "database/old": (
        _NOTE,
        "{place} has schema {schema}, and this release uses {newest}.",
        "Start the server of this release, which upgrades it.",
    ),
    "database/empty": (_NOTE, "{place} has no tables yet.", "Start the server, which makes them."),
    "database/damaged": (
        _FAULT,
        "{place} is damaged: {why}",
        "Stop the server, move the file aside, and put a copy of the latest backup in its place.",
    ),
    "database/unusable-file": (
        _FAULT,
        "The server could not use it: {why}",
        "Run this command as the server’s user. If the file is damaged, stop the server, move the "
        "file aside, and put a copy of the latest backup in its place.",
    ),
    "database/unusable-server": (
        _FAULT,
        "The server could not use it: {why}",
        "Check that Postgres is running, and that HEMLOCH_DATABASE_URL is the server’s.",
    ),
    "database/missing": (
        _FAULT,
        "The server could not use it: {why}",
        "Give this command the server’s HEMLOCH_DATABASE_URL, and run it as the server’s user. "
        "A new server makes its database when it first starts.",
    ),
    "files/ok": (_OK, "They are closed to this machine’s other users.", ""),
    "files/exposed": (
        _FAULT,
        "Every user of this machine may open {first}, and so get at passwords and matches.",
        "Run: chmod o= {files}",
    ),
    "files/roots": (
        _FAULT,
        "{path} belongs to root, so the user who owns its folder cannot serve it.",
        "Run: chown {owner} {quoted}",
    ),
    "files/read-only": (
        _FAULT,
        "This user cannot write to {path}.",
        "Give it to the server’s user with chown, or run this command as that user.",
    ),
    "disk/ok": (_OK, "{free} are free at {folder}.", ""),
    "disk/low": (_NOTE, "Only {free} are free at {folder}.", "Free some space before it runs out."),
    "disk/full": (
        _FAULT,
        "Only {free} are free at {folder}. Backups stop, and on a full disk moves do too.",
        "Free some space now.",
    ),
    "backup/ok": (_OK, "The latest was made {when} and checked: {file}", ""),
    "backup/under-way": (_OK, "One is being made now.", ""),
    "backup/none": (
        _NOTE,
        "None has been made yet.",
        "A running server makes one within a minute.",
    ),
    "backup/off": (
        _NOTE,
        "None are made, not even before an upgrade, as HEMLOCH_BACKUP_DIR is off.",
        "Set it to a folder, unless you back up in another way.",
    ),
    "backup/no-folder": (
        _NOTE,
        "None are made, as Postgres has no folder for them.",
        "Set HEMLOCH_BACKUP_DIR to one, unless you back up in another way.",
    ),
    "backup/failed": (
        _FAULT,
        "The last try failed {when}: {why}",
        "Mend that, or set HEMLOCH_BACKUP_DIR to another folder. "
        "The server tries again each hour, and when it starts.",
    ),
    "backup/lost": (
        _FAULT,
        "The latest is no longer there: {file}",
        "A running server makes another within a minute. Copy backups away; do not move them.",
    ),
    "backup/overdue": (
        _FAULT,
        "The latest was made {when}.",
        "Start the server, which makes one each day. If it is running, read its log.",
    ),
    "computer/ok": (_OK, "Its kernel runs at full speed.", ""),
    "computer/slow": (
        _NOTE,
        "Its kernel is interpreted, so it plays as well but tens of times slower.",
        "Allow executable memory. In a systemd unit, leave out MemoryDenyWriteExecute.",
    ),
    "computer/off": (
        _FAULT,
        "People can play each other, but {why}",
        "Install Hemloch again, and lift any limit on its memory or processes.",
    ),
    "address/ok": (_OK, "{url} leads to this server.", ""),
    "address/private": (
        _NOTE,
        "{url} leads to this server, but only from this computer or its network.",
        "For friends elsewhere, serve with --share, or set HEMLOCH_PUBLIC_URL to a public address.",
    ),
    "address/none": (
        _NOTE,
        "No public address is set, so invites may not lead beyond this computer or its network.",
        "For friends elsewhere, serve with --share, or set HEMLOCH_PUBLIC_URL.",
    ),
    "address/tunnel-ended": (
        _FAULT,
        "The tunnel has ended, so friends cannot reach this server.",
        "Start the server again with --share.",
    ),
    "address/unreachable": (
        _FAULT,
        "{url} cannot be reached from here: {why}",
        "Check that the name points to this machine, that the proxy runs with a good certificate, "
        "and that the firewall lets its port in. Some home routers let only outsiders in.",
    ),
    "address/no-certificates": (
        _FAULT,
        "It cannot be checked, as this machine’s trusted certificates cannot be read: {why}",
        "Correct or unset SSL_CERT_FILE. Alerts need them too.",
    ),
    "address/no-server": (
        _FAULT,
        "{url} answers {status}, so its proxy finds no working server.",
        "Start Hemloch, and check that the proxy passes requests to its port.",
    ),
    "address/other-site": (
        _FAULT,
        "{url} answers {status}, but not as this release of Hemloch does.",
        "Check the address, and that its proxy passes every path to Hemloch, with no redirect or "
        "password of its own. After an upgrade, restart the server.",
    ),
    "address/other-server": (
        _FAULT,
        "{url} leads to a Hemloch server with another database.",
        "Point the name or the proxy at this server, or correct HEMLOCH_PUBLIC_URL.",
    ),
    "streams/ok": (_OK, "They get through, so moves show at once.", ""),
    "streams/held": (
        _FAULT,
        "They are held back on the way, so pages ask every second instead.",
        "Turn off the proxy’s buffering and compression for text/event-stream. "
        "A quick tunnel has no such setting.",
    ),
    "proxy/ok": (_OK, "Its headers count, so each visitor has limits of their own.", ""),
    "proxy/none": (_OK, "Visitors reach the server directly.", ""),
    "proxy/ignored": (
        _FAULT,
        "The headers from {proxy} are ignored, so all visitors share one address’s limits.",
        "If that is your proxy, set HEMLOCH_TRUSTED_PROXIES={proxy} and restart.",
    ),
    "proxy/silent": (
        _FAULT,
        "It sends no X-Forwarded-For, so all visitors share one address’s limits.",
        "Have it send that header and X-Forwarded-Proto, as the files in deploy/ do.",
    ),
    "alerts/ok": (_OK, "The settings allow them in browsers. No push service was contacted.", ""),
    "alerts/off": (_OK, "In browsers they are switched off by HEMLOCH_PUSH_HOSTS.", ""),
    "alerts/temporary": (
        _NOTE,
        "They can work, but lead to the tunnel’s address, which ends with this server.",
        "For matches over days, get a lasting address: see docs/hosting.md.",
    ),
    "alerts/no-https": (
        _NOTE,
        "Browsers allow them only at an https address, and none is set.",
        "Serve with --share, or behind a proxy with HEMLOCH_PUBLIC_URL: see docs/hosting.md.",
    ),
    "alerts/no-contact": (
        _NOTE,
        "Apple’s devices get none, as the site has no public name.",
        "Set HEMLOCH_PUSH_CONTACT to your email address.",
    ),
    "webhooks/ok": (
        _OK,
        "Players can have alerts sent to {hosts}, with or without https here. None was contacted.",
        "",
    ),
    "webhooks/off": (
        _OK,
        "No alerts go to ntfy, Discord or Slack: HEMLOCH_WEBHOOK_HOSTS is none, or is unset while "
        "HEMLOCH_PUSH_HOSTS is set.",
        "",
    ),
}


def finding(key: str, /, **details: object) -> Finding:
    severity, text, remedy = _FINDINGS[key]
    topic = key.partition("/")[0].capitalize()
    return Finding(topic, severity, text.format(**details), remedy.format(**details))
