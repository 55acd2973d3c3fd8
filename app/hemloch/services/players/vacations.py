"""Taking a vacation, changing it, and starting the clocks again when it is over."""

from functools import partial
from typing import Final

from sqlalchemy import Connection

from hemloch.model.change import Change
from hemloch.model.credentials import Caller
from hemloch.model.follow_ups import FollowUp, FollowUpTask
from hemloch.model.guards import require_named
from hemloch.model.player import Player
from hemloch.model.user_text import NAME_LENGTH, require_within
from hemloch.model.vacations import DAYS_A_YEAR, Allowance
from hemloch.runtime import limits
from hemloch.runtime.clock import now
from hemloch.runtime.context import Runtime
from hemloch.services.players import bulk_edit
from hemloch.services.players.follow_ups import finish
from hemloch.storage import eligibility, follow_ups, players, vacations
from hemloch.text import tidy

_POLL_SECONDS: Final = 2
_ENDED_AT_ONCE: Final = 500


def start(runtime: Runtime) -> None:
    runtime.scheduler.every(_POLL_SECONDS, partial(end_due, runtime))


async def allowance_of(runtime: Runtime, player: Player) -> Allowance:
    return await runtime.db.read(vacations.allowance, player.id, now())


async def until_for(runtime: Runtime, name: str) -> int | None:
    """Until when the player of that name, if there is one, is on vacation."""
    if not name:
        return None
    found = await runtime.db.read(players.find_by_name, tidy(name[: 4 * NAME_LENGTH]))
    return (await allowance_of(runtime, found.player)).until if found else None


async def take(runtime: Runtime, caller: Caller, days: int | None) -> Allowance:
    """Be away for that many days, or come back with 0. Sending it twice does no harm."""
    player = require_named(caller)
    wanted = require_within("days", days, range(DAYS_A_YEAR + 1))
    runtime.limits.spend(limits.VACATIONS, player.id)
    follow_up = FollowUp.new(player.id, FollowUpTask.VACATION)

    def work(connection: Connection) -> Allowance:
        eligibility.lock_player(connection, player.id)
        eligibility.require_eligible(connection, player.id)
        at = now()
        if vacation := vacations.allowance(connection, player.id, at).with_days_to_go(wanted):
            vacations.save(connection, player.id, vacation)
        follow_ups.add(connection, follow_up)
        return vacations.allowance(connection, player.id, at)

    allowance = await runtime.db.write(work)
    await finish(runtime, follow_up)
    return allowance


async def end_due(runtime: Runtime) -> None:
    """Each match knows when its players are back. Any number of servers may do this at once."""

    def decide(change: Change) -> None:
        for seat, until in change.before.vacations.items():
            if until and until <= change.at:
                change.set_vacation(seat, None)

    due = await runtime.db.read(vacations.matches_due, now(), most=_ENDED_AT_ONCE)
    await bulk_edit.change_each(runtime, due, decide)
