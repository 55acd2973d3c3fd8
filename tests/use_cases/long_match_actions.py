"""Vacations, pauses and notes."""

from hypothesis.stateful import invariant

from hemloch.engine import SEATS, rival_of
from hemloch.model.clock import DAY
from hemloch.model.scoreline import Scoreline
from hemloch.model.vacations import DAYS_A_YEAR
from hemloch.runtime.ids import new_secret
from hemloch.services.matches import notes, pauses
from hemloch.services.players import vacations
from hemloch.storage import schema
from tests.use_cases.match_actions import playing, shown
from tests.use_cases.world import World, action, awaited


class LongMatchActions(World):
    async def keeping_the_times(self, use_case, *arguments):
        """Stopping a clock, or starting it, neither gives time nor takes any."""
        answer = await self.send(use_case, *arguments)
        for was in (it for it in self.matches.values() if it.clock and it.to_act):
            now = await self.runtime.matches.fetch(was.id)
            for seat in SEATS if now.is_open else ():
                assert shown(now, seat, self.uptime) == shown(was, seat, self.uptime), was.id
        return answer

    @action
    async def take_or_end_a_vacation(self):
        days = self.one_of([0, 1, 1, 3, 14, 30])
        taken = await self.keeping_the_times(vacations.take, self.one_of(self.callers()), days)
        assert (days - 1) * DAY < (taken.until or self.now) - self.now <= days * DAY

    @action
    async def pause_or_resume(self):
        match, caller = self.seated(lambda it: playing(it) and it.clock)
        act = pauses.resume if match.paused else pauses.pause
        after = await self.keeping_the_times(act, match.id, caller, match.stops)
        assert after.paused == (match.pause_asked_by == rival_of(match.acting_seat(caller)))
        if after.pause_asked_by and self.often():
            seat = rival_of(after.pause_asked_by)
            rival = self.one_of(it for it in self.callers() if match.acting_seat(it) == seat)
            assert (await self.keeping_the_times(act, match.id, rival, match.stops)).paused

    @action
    async def write_notes(self):
        match, caller = self.seated(lambda it: it.has_chat)
        seen = await notes.read(self.runtime, match.id, caller)
        self.words[text := f"Note {new_secret()}"] = match.id, match.seat_held_by(caller)
        await self.send(notes.write, match.id, caller, text, seen.version, "client")
        assert (await notes.read(self.runtime, match.id, caller)).text == text

    @invariant()
    @awaited
    async def notes_stay_with_their_seat(self):
        for row in await self.rows(schema.notes):
            assert self.words[row.text] == (row.match_id, row.seat)

    @invariant()
    @awaited
    async def a_clock_stands_only_for_a_vacation_or_a_pause(self):
        taken = await self.rows(schema.vacations)
        away = {it.player_id: it.until for it in taken if it.until > self.now}
        for player_id in away:
            spent = sum(it.until - it.at for it in taken if it.player_id == player_id)
            assert spent <= DAYS_A_YEAR * DAY
        for match in () if self.lag else self.matches.values():
            assert not (match.paused and (match.league or not playing(match))), match.id
            for seat in SEATS:
                due = away.get(match.player_at(seat)) if match.heeds_vacations else None
                assert match.vacations[seat] == due, match.id

    @invariant()
    def a_scoreline_is_the_tables(self):
        for match in filter(playing, self.matches.values()):
            assert match.scoreline == Scoreline.of(match.play.state), match.id
