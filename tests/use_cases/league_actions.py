"""What organisers and members do."""

from hemloch.formats.shipped import default_cards
from hemloch.model.clock import PRESETS
from hemloch.model.ending import OPEN, Status
from hemloch.model.leagues.league import FINALS, Format, Options, invite_for
from hemloch.runtime.ids import new_id, new_secret
from hemloch.services.leagues import deletion, guests, membership, organiser
from tests.use_cases.world import World, action


class LeagueActions(World):
    def organised(self, *statuses):
        """A league, and its organiser."""
        found = (it for it in self.leagues if it.status in statuses)
        return self.one_of((it, by) for it in found for by in self.callers() if it.is_run_by(by))

    async def new_league(self):
        caller, pace = self.one_of(self.named()).caller, PRESETS[self.one_of(["5+10", "3d"])]
        options = Options(default_cards(), pace, rated=self.dice.random() < 0.5)
        paced = self.dice.random() < 0.5
        format_ = self.one_of(Format)
        final = None if format_ == Format.KNOCKOUT else self.one_of([None, *FINALS])
        rounds, plays = self.one_of([None, 1]), not (caller.is_bot and options.rated)
        wish = organiser.NewLeague("Dusk", format_, options, rounds, plays, paced, final)
        league = await self.send(organiser.create, wish, caller, "client", new_secret())
        self.invites[league.id] = invite_for(caller.player, league.id)
        for browser in self.dice.sample(self.named(), min(5, len(self.named()))):
            if not (browser.caller.is_bot and options.rated):
                await self.send(membership.join, league.id, browser.caller, self.invites[league.id])
        if self.often():
            await self.send(organiser.start, league.id, caller)

    @action
    async def gather_a_league(self):
        if sum(it.status in OPEN for it in self.leagues) < 2:
            await self.new_league()

    @action
    async def join_a_league(self):
        league = self.one_of(it for it in self.leagues if it.status in OPEN)
        caller = self.one_of(it for it in self.callers() if it.name)
        await self.send(membership.join, league.id, caller, self.invites[league.id])

    @action
    async def join_as_a_guest(self):
        league = self.one_of(it for it in self.leagues if it.status in OPEN)
        browser = self.one_of(it for it in self.browsers if not it.caller.name)
        asked = self.invites[league.id], f"Guest {new_id()}"
        if browser.caller.player:
            await self.send(membership.join, league.id, browser.caller, *asked)
        else:
            joining = membership.join_as_new_guest, league.id, browser.newcomer(), *asked
            await self.let_in(browser, (await self.send(*joining))[1])

    @action
    async def give_a_guest_their_place_back(self):
        league, caller = self.organised(*OPEN)
        secret = guests.secret_for_place(league, caller, self.one_of(league.guests).player_id)
        browser = self.one_of(it for it in self.browsers if not it.caller.name)
        if browser.caller.player:
            await self.send(guests.take_place, league.id, browser.caller, secret)
        else:
            taking = guests.take_place_as_new_guest, league.id, browser.newcomer(), secret
            await self.let_in(browser, (await self.send(*taking))[1])

    @action
    async def sit_out_or_not(self):
        running = (it for it in self.leagues if it.status == Status.PLAYING)
        league, caller = self.one_of(
            (it, by) for it in running for by in self.callers() if it.member(by.owner.digest)
        )
        await self.send(membership.sit_out, league.id, caller, league.round + 1, self.often())

    @action
    async def begin_the_next_round(self):
        league, caller = self.organised(Status.PLAYING)
        asked = "client", league.round + 1, self.one_of([0, 0, 5])
        await self.send(organiser.begin_next, league.id, caller, *asked)

    @action
    async def start_a_league(self):
        league, caller = self.organised(Status.WAITING)
        await self.send(organiser.start, league.id, caller)

    @action
    async def leave_or_be_withdrawn(self):
        league, caller = self.organised(*OPEN)
        member = self.one_of(self.named()).caller
        if self.often():
            await self.send(membership.leave, league.id, member)
        else:
            await self.send(organiser.withdraw, league.id, caller, member.player.id)

    @action
    async def award(self):
        league, caller = self.organised(Status.PLAYING)
        pairing = self.one_of(league.undecided if self.often() else league.pairings)
        asked = pairing.round, pairing.orange, self.one_of(organiser.WINNERS)
        seen = pairing.winner or organiser.RUNNING
        await self.send(organiser.award, league.id, caller, *asked, seen, pairing.match_id)

    @action
    async def settle_a_round(self):
        """Often by draws, so that finals are reached and ties are played again."""
        league, caller = self.organised(Status.PLAYING)
        for it in league.undecided:
            asked = it.round, it.orange, self.one_of(["draw", "draw", "orange", "blue"])
            await self.send(organiser.award, league.id, caller, *asked, None, it.match_id)

    @action
    async def delete_a_league(self):
        league, caller = self.organised(*Status)
        await self.send(deletion.delete, league.id, caller)
        self.deleted.add(league.id)
