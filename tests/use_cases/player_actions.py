"""What people do with their names and devices, and to each other."""

from contextlib import contextmanager
from unittest.mock import AsyncMock, patch

from hemloch.bots.review import move_spans
from hemloch.engine import SEATS
from hemloch.formats.bot_mark import marked
from hemloch.model.credentials import tag
from hemloch.model.moderation import Sanction
from hemloch.model.progress import ReviewState
from hemloch.runtime.ids import new_id, new_secret
from hemloch.services.admin import sanctions
from hemloch.services.matches import reporting
from hemloch.services.players import accounts, blocking, deletion, device_links, devices
from hemloch.services.players.progress import past_matches
from hemloch.storage import schema
from tests.use_cases.world import World, action, rare_action


class PlayerActions(World):
    async def let_in(self, browser, session):
        browser.session = session
        browser.lost_seats.clear()
        await self.recognise(browser)
        self.asks(browser.caller, offer=True)

    async def register(self, browser, bot=False):
        name, password = f"Name {new_id()}", new_secret()
        welcome = await self.send(accounts.register, name, password, browser.newcomer(), "", bot)
        player = welcome.player
        self.names[player.id], self.passwords[player.id] = player.name, password
        if player.bot:
            self.bots.add(player.id)
        await self.let_in(browser, welcome.session)

    def note_signed_out(self, player_id, but=None):
        """Every other browser must lose the player's seats, however it came by them."""
        for browser in (it for it in self.browsers if it is not but):
            for match in self.matches.values():
                seat = match.seat_held_by(browser.caller)
                if seat and match.player_at(seat) == player_id:
                    browser.lost_seats.add((match.id, seat))

    @contextmanager
    def perhaps_cut_short(self, module):
        """The server dies after the first transaction, and others act before it is back."""
        if self.dice.random() < 0.5:
            yield
            return
        with patch.object(module, "finish", AsyncMock()):
            yield
        self.lag = self.dice.randint(1, 4)

    @action
    async def take_a_name(self):
        await self.register(self.one_of(it for it in self.browsers if not it.caller.name))

    @action
    async def sign_in(self):
        player_id, browser = self.one_of(self.names), self.one_of(self.browsers)
        login = self.names[player_id], self.passwords[player_id], browser.newcomer()
        welcome = await self.send(accounts.sign_in, *login)
        assert player_id not in self.deleted | self.suspended
        await self.let_in(browser, welcome.session)

    @action
    async def add_a_device(self):
        first, second = self.dice.sample(self.browsers, 2)
        if session := await device_links.issue(self.runtime, first.caller, first.newcomer()):
            await self.let_in(first, session)
        link = await device_links.unused_secret(self.runtime, first.caller)
        if welcome := await self.send(device_links.link_device, link, second.newcomer()):
            await self.let_in(second, welcome.session)

    @action
    async def sign_out(self):
        caller = (browser := self.one_of(self.named())).caller
        if self.dice.random() < 0.5:
            await self.send(devices.sign_out, caller, "others")
            self.note_signed_out(caller.player.id, but=browser)
        else:
            await self.send(devices.sign_out, caller, tag(caller.device))
            await self.recognise(browser)
            assert not browser.caller.player
            browser.caller = caller

    @action
    async def change_password(self):
        caller, new = (browser := self.one_of(self.named())).caller, new_secret()
        await self.send(accounts.change_password, caller, self.passwords[caller.player.id], new)
        self.passwords[caller.player.id] = new
        self.note_signed_out(caller.player.id, but=browser)

    @action
    async def block(self):
        match, caller = self.seated(lambda it: len(it.named_players) == 2)
        other = self.one_of(it for it in match.named_players.values() if it != caller.owner.digest)
        await self.send(blocking.block, caller, self.names[other])
        self.blocks.add((caller.player.id, other))

    @action
    async def unblock(self):
        pairs = ((it.caller, pair) for it in self.named() for pair in sorted(self.blocks))
        caller, pair = self.one_of(it for it in pairs if it[0].player.id == it[1][0])
        await self.send(blocking.unblock, caller, self.names[pair[1]])
        self.blocks.remove(pair)

    @action
    async def report(self):
        await self.send(reporting.report, *self.seated(lambda it: it.has_chat), "Rude", "client")

    @action
    async def delete_me(self):
        caller = self.one_of(self.named()).caller
        with self.perhaps_cut_short(deletion):
            await self.send(deletion.delete, caller, self.passwords[caller.player.id])
        self.deleted.add(caller.player.id)
        self.note_signed_out(caller.player.id)
        self.note_words_of(caller.player.id)

    def note_words_of(self, player_id):
        for line, (match_id, seat) in self.words.items():
            if match_id in self.matches and self.matches[match_id].player_at(seat) == player_id:
                self.erased.add(line)

    @action
    async def be_suspended_or_reinstated(self):
        players = [it.caller.player for it in self.named()]
        if self.suspended - self.deleted and self.often():
            player_id = self.one_of(sorted(self.suspended - self.deleted))
            player = await accounts.require_by_name(self.runtime, self.names[player_id])
            await self.send(sanctions.impose, player, Sanction.REINSTATE, "Sorry", "admin")
            self.suspended.remove(player_id)
            return
        player = self.one_of(players)
        with self.perhaps_cut_short(sanctions):
            await self.send(sanctions.impose, player, Sanction.SUSPEND, "Rude", "admin")
        self.suspended.add(player.id)
        self.note_signed_out(player.id)

    @action
    async def be_renamed_or_voided(self):
        player, name = self.one_of(self.named()).caller.player, f"Name {new_id()}"
        sanction = self.one_of([Sanction.RENAME, Sanction.VOID])
        with self.perhaps_cut_short(sanctions):
            await self.send(sanctions.impose, player, sanction, "Rude", "admin", name)
        if sanction == Sanction.RENAME:
            self.names[player.id] = marked(name) if player.id in self.bots else name

    @rare_action
    async def look_at_progress(self):
        _, caller = self.seated(lambda it: it.result and it.has_chat)
        async with self.reviewing_at_once():
            await past_matches(self.runtime, caller.owner)
        for past in await past_matches(self.runtime, caller.owner):
            match = self.matches[past.id]
            if match.result and past.seat in SEATS:
                spans = [it for it in move_spans(match.play) if it[0] >= len(match.join.steps)]
                own = [start for start, _ in spans if match.play.actors[start] == past.seat]
                assert (past.state, past.moves) == (ReviewState.REVIEWED, len(own)), past
        assert not await self.rows(schema.review_requests)
