"""What people do at a table, and on the way to one."""

from hemloch.engine import rival_of
from hemloch.formats.shipped import default_cards
from hemloch.model.clock import PRESETS, TimeControl
from hemloch.model.ending import Status
from hemloch.runtime.ids import new_secret
from hemloch.services.leagues import attendance
from hemloch.services.matches import chat, clocks, endings, moves, offers, seating
from hemloch.services.pairing import waiting
from hemloch.views.clocks import clock_faces
from tests.use_cases.world import World, action

TIME_CONTROLS = (PRESETS["5+10"], PRESETS["5+10"], PRESETS["3d"], TimeControl(20), None)


def playing(match):
    return match.status == Status.PLAYING


def shown(match, seat, uptime):
    return next(it.left for it in clock_faces(match, uptime) if it.seat == seat)


class MatchActions(World):
    async def new_table(self, host, **options):
        pace = self.one_of(TIME_CONTROLS)
        rated = bool(host.name and pace and self.often())
        wish = seating.NewMatch(
            "remote", "Host", default_cards(), pace=pace, rated=rated, **options
        )
        self.asks(host, offer=True)
        return (await self.send(seating.create, wish, "client", host, new_secret()))[0]

    async def sit_down(self, match, guest):
        invites = (match.invite_of(it.caller) for it in self.browsers)
        self.asks(guest)
        invite = next(filter(None, invites), None)
        return (await self.send(seating.join, match.id, "Guest", invite, guest))[0]

    async def make_moves(self, match, count):
        for _ in range(count):
            play = match.play
            while play.to_act == match.to_act:
                play = play.after([self.one_of(play.state.decision.options)])
            callers = (it.caller for it in self.browsers)
            mover = self.one_of(it for it in callers if match.acting_seat(it) == match.to_act)
            steps = play.steps[len(match.play.steps) :]
            match = await self.send(moves.move, match.id, mover, match.seq, steps)
            if not match.is_open:
                break
        return match

    async def new_match(self):
        """Two sit down, talk and begin to play, and often one resigns."""
        host, guest = (self.one_of(self.browsers).caller for _ in range(2))
        match = await self.sit_down(await self.new_table(host), guest)
        for speaker in (host, guest):
            await self.speak(match, speaker)
        match = await self.make_moves(match, self.dice.randrange(5))
        if self.dice.random() < 0.5:
            await self.send(endings.resign, match.id, self.one_of([host, guest]))

    async def speak(self, match, caller):
        self.words[line := f"Line {new_secret()}"] = match.id, match.seat_held_by(caller)
        await self.send(chat.say, match.id, caller, line, match.chat_count)

    @action
    async def play_a_friend(self):
        await self.new_match()

    @action
    async def open_a_table(self):
        await self.new_table(self.one_of(self.callers()), public=self.often())

    @action
    async def challenge(self):
        rival = self.one_of(self.named()).caller
        await self.new_table(self.one_of(self.callers()), challenge=rival.name)

    @action
    async def join(self):
        match = self.one_of(it for it in self.matches.values() if it.status == Status.WAITING)
        callers = [
            it for it in self.callers() if not match.challenged or match.is_challenge_for(it)
        ]
        await self.sit_down(match, self.one_of(callers))

    @action
    async def seek(self):
        for _ in range(self.dice.randint(1, 2)):
            self.asks(caller := self.one_of(self.callers()), offer=True)
            await self.send(waiting.begin, caller, "5+10", bool(caller.name), "client")

    @action
    async def keep_seeking_or_stop(self):
        await self.send(waiting.stop, self.one_of(self.callers()))
        for browser in self.browsers:
            await waiting.poll(self.runtime, browser.caller)

    @action
    async def move(self):
        await self.make_moves(self.seated(playing)[0], self.dice.randint(1, 3))

    @action
    async def look_at_the_table(self):
        await self.send(attendance.note_arrival, *self.seated(lambda it: it.league and it.is_open))

    @action
    async def give_time(self):
        match, giver = self.seated(lambda it: playing(it) and it.clock)
        after = await self.send(clocks.give_time, match.id, giver, match.clock.gifts)
        was, now = (
            shown(it, rival_of(match.acting_seat(giver)), self.uptime) for it in (match, after)
        )
        assert now == was + match.clock.pace.added_time

    @action
    async def take_back(self):
        match, asker = self.seated(playing)
        await self.send(offers.ask_takeback, match.id, asker, match.seq)
        rival = self.seated(lambda it: it is match)[1]
        await self.send(offers.accept_takeback, match.id, rival, match.seq)

    @action
    async def end_early(self):
        match, caller = self.seated(lambda it: it.is_open)
        ending = self.one_of(
            [endings.resign, endings.abort] if playing(match) else [endings.cancel]
        )
        await self.send(ending, match.id, caller)

    @action
    async def rematch(self):
        offered = any(it.offer for it in self.matches.values() if not it.is_open) and self.often()
        match, caller = self.seated(lambda it: it.result and (it.offer or not offered))
        self.asks(caller, offer=True)
        # Whoever holds a seat, as by its link, offers for all who hold it.
        partners = (it.digest for it in match.credentials if it.seat == match.seat_held_by(caller))
        self.last_offer |= dict.fromkeys(partners, self.steps)
        await self.send(offers.rematch, match.id, caller, "client")

    @action
    async def say(self):
        await self.speak(*self.seated(lambda it: it.has_chat))

    @action
    async def unmute(self):
        match, caller = self.seated(lambda it: it.muted)
        await self.send(chat.mute, match.id, caller, False)

    @action
    async def use_a_seat_link(self):
        await self.share_a_seat(self.one_of(self.browsers).caller, self.one_of(self.browsers))

    async def share_a_seat(self, owner, other):
        match = self.one_of(it for it in self.matches.values() if it.seat_held_by(owner))
        link = await seating.seat_link(self.runtime, match.id, owner)
        other.lost_seats.clear()
        self.asks(other.caller, offer=True)
        await self.send(seating.claim, match.id, link, other.caller)
