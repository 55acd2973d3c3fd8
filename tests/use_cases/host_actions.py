"""What time, the admin and the host do."""

import math
from dataclasses import replace
from pathlib import Path

from hemloch.engine import rival_of
from hemloch.model.clock import DAY, MINUTE
from hemloch.runtime.ids import new_id
from hemloch.services.admin import actions, reports
from hemloch.services.hosting import maintenance
from hemloch.services.matches import clocks, seating, stranded
from hemloch.settings import Tunnel
from hemloch.storage import schema
from tests.support.matches import advance_uptime
from tests.use_cases.match_actions import shown
from tests.use_cases.world import World, action, rare_action


def ignore_progress(count):
    pass


class HostActions(World):
    def times_shown(self):
        timed = (it for it in self.matches.values() if it.clock and it.to_act)
        return {it.id: shown(it, it.to_act, self.uptime) for it in timed}

    async def wait(self, milliseconds):
        """Exactly those matches end whose clocks ran, and showed no more than that."""
        left = self.times_shown()
        for match in (self.matches[it] for it in left):
            left[match.id] += math.inf if match.is_stopped else match.starts_in(self.uptime)
        self.now += milliseconds
        self.uptime = await advance_uptime(self.runtime, (milliseconds + 0.5) / 1000)
        await clocks.end_overdue(self.runtime)
        for match_id, time in left.items():
            assert (await self.runtime.matches.fetch(match_id)).is_open == (time > milliseconds)

    def take_backup(self):
        self.backups.append(path := self.folder / f"{new_id()}.db")
        maintenance.backup(self.settings, path, True, ignore_progress)
        return path

    @action
    async def let_time_pass(self):
        soonest = min(self.times_shown().values(), default=MINUTE)
        await self.wait(self.one_of([1000, 10_000, MINUTE, max(1, soonest - 1), soonest, 2 * DAY]))

    @rare_action
    async def restart(self):
        left, self.now = self.times_shown(), self.now + MINUTE
        await self.start_server()
        assert self.times_shown() == left

    @rare_action
    async def share_at_a_new_address_and_give_a_seat_back(self):
        tunnel = Tunnel("https://new.example", Path(__file__), self.now)
        self.settings = replace(self.settings, tunnel=tunnel)
        await self.start_server()
        match, host = self.seated(lambda it: stranded.stranded_in(self.runtime, it))
        seat, friend = rival_of(match.acting_seat(host)), self.one_of(self.browsers)
        await self.send(stranded.issue_link, match.id, host, "client")
        link = stranded.unused_link(self.runtime, await self.runtime.matches.fetch(match.id), host)
        assert bool(link) == (seat not in match.named_players)
        if link:
            friend.lost_seats.clear()
            self.asks(friend.caller, offer=True)
            claimed = await self.send(seating.claim, match.id, link, friend.caller)
            assert claimed.seat_held_by(friend.caller) == seat

    @rare_action
    async def back_up(self):
        self.take_backup()

    @rare_action
    async def restore_into_the_live_database(self):
        maintenance.restore(self.settings, self.one_of(self.backups), ignore_progress)
        for browser in self.browsers:  # a match or an offer that was deleted may come back
            self.asks(browser.caller, offer=True)

    @rare_action
    async def move_to_a_new_database(self):
        pending = {it.holder for it in await self.rows(schema.follow_ups)}
        backup, left, was = self.take_backup(), self.times_shown(), self.matches
        self.settings = replace(self.settings, database_url=self.new_database())
        maintenance.restore(self.settings, backup, ignore_progress)
        await self.start_server()
        self.matches = {it: await self.runtime.matches.fetch(it) for it in was}
        # A restore itself takes out a player whose follow-up was cut short by a crash.
        barred = (self.deleted | self.suspended) & pending
        theirs = {it.id for it in was.values() if barred & {held.digest for held in it.credentials}}
        assert not {it for it, _ in self.times_shown().items() ^ left.items()} - theirs
        for match in (it for it in self.matches.values() if it.id not in theirs):
            assert (match.entries, match.chat) == (was[match.id].entries, was[match.id].chat)

    @rare_action
    async def prune(self):
        if self.often():
            await self.wait(2 * DAY)
            await self.look()
        gone = {it for ids in maintenance.prune(self.settings, 1, True).values() for it in ids}
        assert not gone & self.times_shown().keys()

    @action
    async def delete_or_close_a_match(self):
        match = self.one_of(self.matches.values())
        if self.often():
            await self.send(actions.delete, match.id, "admin")
        else:
            await self.send(actions.close, match.id, "Broken", "admin")

    @action
    async def close_a_report(self):
        row = self.one_of(sorted(it[:2] for it in await self.rows(schema.reports) if it.open))
        await self.send(
            reports.close, (await reports.load_details(self.runtime, *row)).report, "admin"
        )
