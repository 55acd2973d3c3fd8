"""Past matches with made-up reviews, written straight to a database."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from hemloch.engine import SEATS
from hemloch.formats.shipped import default_cards
from hemloch.model.credentials import Caller, CredentialKind
from hemloch.model.log import Kind
from hemloch.model.progress import WEEKS, Loss, MoveKind
from hemloch.runtime.context import open_runtime
from hemloch.runtime.ids import new_secret
from hemloch.services.matches import seating
from hemloch.settings import Settings
from hemloch.storage import progress
from tests.support.server import ADMIN_TOKEN


def made_up_losses(per_move=0.25):
    """Four moves of each kind in each Week. The first Spoil is the one mistake."""
    losses = [Loss(week, kind, 4, 4 * per_move) for week in WEEKS for kind in MoveKind]
    return (Loss(1, MoveKind.SPOIL, 4, 4 * per_move, 1, 2 * per_move, 1), *losses[1:])


class Past(NamedTuple):
    """`rival` is a level's number, or a guest's name. With no `losses` it has no summary."""

    rival: str = "1"
    won: bool = True
    losses: tuple[Loss, ...] | None = made_up_losses()
    at: int = 0


def store_history(server, history):
    """Oldest first. Returns the secret of the browser that played them, and their ids."""
    secret = new_secret()
    owner = Caller.from_secret(CredentialKind.BROWSER, secret)
    # Playwright keeps an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return secret, thread.submit(asyncio.run, _write(server, owner, history)).result()


async def _write(server, owner, history):
    ids = []
    async with open_runtime(Settings(server.database_url, ADMIN_TOKEN), True) as runtime:
        for number, past in enumerate(history):
            mode, level = ("bot", past.rival) if past.rival.isdigit() else ("remote", "1")
            change = seating.set_up(seating.NewMatch(mode, "Ю", default_cards(), level=level))
            if mode == "remote":
                seating.begin(change, past.rival, "random")
            change.grant(owner, "orange")
            change.at = past.at or change.at - 60_000 * (len(history) - number)
            change.append(Kind.RESIGN, "blue" if past.won else "orange", {})
            ids.append((await runtime.matches.commit(change)).id)
            if past.losses is not None:
                losses = dict.fromkeys(SEATS, past.losses)
                await runtime.db.write(progress.save_losses, ids[-1], losses, change.at)
    return ids
