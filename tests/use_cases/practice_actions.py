"""Solving the daily puzzle, and practising a mistake."""

from hypothesis.stateful import invariant

from hemloch.bots.review import move_spans
from hemloch.model.names import DELETED_NAME
from hemloch.model.practice import Exercise
from hemloch.model.puzzles import daily_number
from hemloch.model.review import Review
from hemloch.model.streaks import Streak, Today
from hemloch.services.computer import practice
from hemloch.services.players import streaks
from hemloch.storage import reviews, schema
from tests.support.practice import store_review
from tests.use_cases.world import World, action, awaited


class PracticeActions(World):
    @action
    async def solve_the_daily_puzzle(self):
        caller, today = self.one_of(it for it in self.callers() if it.player), Today(self.now)
        before = (await streaks.streak_of(self.runtime, caller, Streak())).length_on(today)
        await self.send(streaks.record_solved, caller.player.id, daily_number(today.day), today)
        after = await streaks.streak_of(self.runtime, caller, Streak())
        assert after.length_on(today) - before in (0, 1)
        assert after.has(today.day) or caller.player.id in self.deleted | self.suspended

    @action
    async def practise_a_mistake(self):
        match, caller = self.seated(lambda it: it.result and it.both_moved)
        starts = {start for start, _ in move_spans(match.play)}
        found = await self.runtime.db.write(store_review, match.id, match.play, starts)
        verdicts = (await self.runtime.db.read(reviews.find, match.id)).verdicts
        step = self.one_of(it for it in found if found[it].seat == match.seat_held_by(caller))
        exercise = Exercise.at(match, Review(verdicts, len(verdicts)), step, caller)
        await self.send(practice.record_try, exercise, caller, self.often())
        async with self.reviewing_at_once():
            offered = await practice.next_to_practise(self.runtime, caller, self.steps)
        assert not offered or self.matches[offered.match_id].seat_held_by(caller) == offered.seat

    @invariant()
    @awaited
    async def the_deleted_leave_no_practice_and_no_streak(self):
        assert not self.deleted & {it.player_id for it in await self.rows(schema.puzzle_streaks)}
        for row in await self.rows(schema.repetitions):
            assert self.matches[row.match_id].names[row.seat] != DELETED_NAME, row
