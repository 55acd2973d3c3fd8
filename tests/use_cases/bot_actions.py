"""Bots among the players, what is promised about them, and the stream that they follow."""

from hypothesis.stateful import invariant

from hemloch.engine import SEATS
from hemloch.formats.bot_mark import is_marked
from hemloch.model.ending import Status
from hemloch.model.player_events import EventKind
from hemloch.model.refusal import Refusal
from hemloch.services.matches import offers, seating
from hemloch.services.players import bot_players
from hemloch.services.players.events import Follower
from hemloch.services.ratings import profiles
from hemloch.storage import schema
from tests.use_cases.world import World, action, awaited, rare_action


class BotActions(World):
    @rare_action
    async def create_a_bot(self):
        await self.register(self.one_of(it for it in self.browsers if not it.caller.player), True)

    @action
    async def challenge_a_bot(self):
        caller = self.one_of(self.callers())
        listed = self.one_of(await bot_players.connected(self.runtime, caller))
        self.asks(caller, offer=True)
        match = await self.send(bot_players.challenge, listed.name, "Guest", "client", caller)
        if self.often():
            bot = self.one_of(it.caller for it in self.named() if it.caller.name == listed.name)
            await self.send(seating.join, match.id, "", None, bot)

    @action
    async def answer_an_offer(self):
        match, caller = self.seated(lambda it: it.offer)
        self.asks(caller)
        answer = match.offer.kind, match.seq, self.often(), "client"
        await self.send(offers.answer, match.id, caller, *answer)

    @invariant()
    @awaited
    async def a_stream_has_told_of_all_that_awaits_its_player(self):
        """Each bot's device follows one from step to step, until it is signed out."""
        callers = {it.caller.device: it.caller for it in self.browsers if it.caller.is_bot}
        for device, caller in callers.items():
            if caller.name and device not in self.followers:
                self.followers[device] = Follower(self.runtime, caller), caller, set()
        for device, (follower, caller, told) in list(self.followers.items()):
            try:
                news = await follower.news()
            except Refusal:
                assert device not in callers
                self.followers.pop(device)[0].close()
                continue
            told |= {(it.kind, it.at.match.id, it.at.match.seq) for it in news}
            for match in self.matches.values():
                if match.to_act and match.acting_seat(caller.owner) == match.to_act:
                    assert (EventKind.TURN, match.id, match.seq) in told
                if match.status == Status.WAITING and match.is_challenge_for(caller):
                    assert (EventKind.CHALLENGE, match.id, match.seq) in told

    @invariant()
    @awaited
    async def no_bot_seeks_ranks_or_is_rated_against_a_person(self):
        assert not self.bots & {it.holder for it in await self.rows(schema.seeks)}
        leaders = {it.name for it in await profiles.leaderboard(self.runtime)}
        assert not leaders & {self.names[it] for it in self.bots}
        for match in (it for it in self.matches.values() if it.rated and it.blue):
            assert (match.start.player in self.bots) == (match.join.player in self.bots), match.id

    @invariant()
    def the_seats_of_bots_and_no_others_are_marked(self):
        for match in () if self.lag else self.matches.values():
            for seat in (it for it in SEATS if match.player_at(it)):
                assert is_marked(match.names[seat]) == (match.player_at(seat) in self.bots)
