"""`hemloch doctor`."""

import argparse
import asyncio

from hemloch.cli import Subcommands
from hemloch.errors import Fatal
from hemloch.model.hosting import Severity
from hemloch.settings import Settings
from hemloch.text import plural
from hemloch.wording.doctor import finding


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser("doctor", help="say what is wrong with this server's set-up")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from hemloch.services.doctor import checkup

    try:
        findings = asyncio.run(checkup.from_a_command(Settings.from_env()))
    except Fatal as error:
        findings = [finding("settings/bad", why=error)]
    for it in findings:
        label = it.severity.upper() if it.severity == Severity.FAULT else it.severity
        print(f"{label:<5}  {it.topic}: {it.text}")
        if it.remedy:
            print(f"       {it.remedy}")
    faults = sum(it.severity == Severity.FAULT for it in findings)
    print(f"\nFound {plural(faults, 'fault')}." if faults else "\nFound no fault.")
    return 1 if faults else 0
