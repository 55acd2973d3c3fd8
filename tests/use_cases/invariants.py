"""What must hold after every step. Some of it waits for work that a crash has put off."""

from collections import defaultdict

from hypothesis.stateful import invariant

from hemloch.engine import SEATS, rival_of
from hemloch.formats.bot_mark import bot_seats, unmarked
from hemloch.model.credentials import CredentialKind
from hemloch.model.ending import OPEN, Status
from hemloch.model.leagues import knockout
from hemloch.model.leagues.league import LONGEST_BREAK
from hemloch.model.log import ORGANISER, Kind, Steps
from hemloch.model.ratings import Rating, points_for
from hemloch.model.verification import damage_of
from hemloch.storage import ratings, schema
from hemloch.views.sidebar import LiveStatus, sidebar
from tests.use_cases.match_actions import shown
from tests.use_cases.world import World, awaited


def owners(match):
    return {
        it.digest
        for it in match.credentials
        if it.kind in (CredentialKind.PLAYER, CredentialKind.BROWSER)
    }


class Invariants(World):
    def just_begun(self):
        def was_waiting(match):
            return match.id not in self.before or self.before[match.id].status == Status.WAITING

        playing = (it for it in self.matches.values() if it.status == Status.PLAYING)
        return [it for it in playing if was_waiting(it) and it.entries[1].at == self.now]

    @invariant()
    @awaited
    async def no_deleted_name_shows(self):
        """Only the audit log and an open report may still have it, or that player's words."""
        if self.lag or not (
            names := [unmarked(self.names[it]) for it in self.deleted if it in self.names]
        ):
            return

        def stored(connection):
            tables = (it for it in schema.metadata.sorted_tables if it is not schema.audit)
            rows = ((it, row) for it in tables for row in connection.execute(it.select()))
            return [f"{it} {row}" for it, row in rows if not (it is schema.reports and row.open)]

        cached = [str((it.names, it.challenged, it.chat)) for it in self.matches.values()]
        for text in await self.runtime.db.read(stored) + cached + [*map(repr, self.leagues)]:
            assert not [it for it in (*names, *self.erased) if it.lower() in text.lower()], text

    @invariant()
    def the_barred_do_not_play(self):
        barred = self.deleted | self.suspended
        for match in self.just_begun() if self.lag else self.matches.values():
            assert not ((match.is_open or match.offer) and owners(match) & barred), match.id
        for league in () if self.lag else self.leagues:
            members = {it.player_id for it in league.members if not it.is_out}
            assert not (league.status in OPEN and members & barred), league.id
            assert league.id not in self.deleted

    @invariant()
    def matches_show_their_players_present_names(self):
        for match in () if self.lag else self.matches.values():
            for seat, player_id in match.named_players.items():
                assert match.names[seat] == self.names[player_id], match.id

    @invariant()
    def nobody_is_put_in_two_live_matches_unasked(self):
        """An offer that is older than the live match that they are in no longer counts.
        A bot's does, since it plays many at once."""
        live = [it for it in self.matches.values() if it.is_live and it.status == Status.PLAYING]
        for new in (it for it in self.just_begun() if it.is_live and not it.league):
            for other in (it for it in live if it is not new):
                bots = {it.digest for it in other.credentials if it.seat in bot_seats(other.names)}
                for owner in (owners(new) & owners(other)) - self.acting - bots:
                    assert self.last_offer[owner] > self.began[other.id], (new.id, other.id)

    @invariant()
    @awaited
    async def ratings_equal_a_recount(self):
        if self.lag:
            return
        counted = defaultdict(Rating)
        for match in sorted(self.matches.values(), key=lambda it: (it.entries[-1].at, it.id)):
            last = match.entries[-1]
            movers = {it.actor for it in match.entries if it.kind == Kind.MOVE}
            counts = match.rated and match.result and not match.voided and last.actor != ORGANISER
            if counts and movers == set(SEATS):
                ids = match.start.player, match.entries[1].read(Steps).player
                both = [counted[it] for it in ids]
                for seat, id_, own, rival in zip(SEATS, ids, both, both[::-1], strict=True):
                    counted[id_] = own.after(rival, points_for(seat, match.result.winner), last.at)
        ids = self.names.keys() - self.deleted
        stored = await self.runtime.db.read(
            lambda it: {id_: ratings.of_player(it, id_) for id_ in ids}
        )
        assert stored == {it: counted[it] for it in ids}

    @invariant()
    @awaited
    async def the_time_shown_is_the_time_enforced(self):
        due = dict(await self.rows(schema.deadlines))
        for match in (it for it in self.matches.values() if it.clock and it.to_act):
            left = shown(match, match.to_act, self.uptime) + match.starts_in(self.uptime)
            assert due.get(match.id) == (None if match.is_stopped else self.uptime + left), match.id

    @invariant()
    @awaited
    async def blocks_hold_and_no_blocked_line_is_shown(self):
        blocks = {it for it in self.blocks if not self.deleted.intersection(it)}
        assert {it[:2] for it in await self.rows(schema.blocks)} == blocks
        for match in (it for it in self.just_begun() if not it.league):
            assert not any(set(it) <= owners(match) for it in blocks), match.id
        for caller in (it.caller for it in self.browsers):
            for match in (
                it for it in self.matches.values() if it.has_chat and it.acting_seat(caller)
            ):
                you = match.acting_seat(caller)
                if (match.player_at(you), match.player_at(rival_of(you))) in blocks:
                    assert {it.seat for it in sidebar(match, caller, LiveStatus()).chat} <= {you}

    @invariant()
    def no_league_stalls(self):
        """A running league waits for matches, a vacation or a break, and each ends by itself."""
        running = (it for it in self.leagues if it.status == Status.PLAYING)
        for league in () if self.lag else running:
            assert bool(league.undecided) != bool(league.break_until), league.id
            if league.break_until:
                assert league.paced, league.id
                assert self.now < league.break_until <= self.now + LONGEST_BREAK, league.id
                assert league.organiser.player_id not in self.deleted | self.suspended, league.id
            for pairing in league.undecided:
                match = self.matches[pairing.match_id]
                assert match.deadline is not None or match.vacations[match.to_act], pairing

    @invariant()
    def a_league_seats_its_members_and_none_who_sits_out(self):
        for league in () if self.lag else self.leagues:
            for pairing in league.undecided:
                for seat in SEATS:
                    member = league.member(getattr(pairing, seat))
                    assert self.matches[pairing.match_id].player_at(seat) == member.player_id
                    assert member.sits_out != pairing.round, pairing
                    assert not (member.is_guest and league.options.rated), pairing

    @invariant()
    def a_knockout_goes_on_with_its_winners_and_plays_no_tie_thrice(self):
        for league in (it for it in self.leagues if it.in_knockout):
            stages = knockout.bracket(league).stages
            assert league.round <= league.table_rounds + len(stages), league.id
            for tie in (it for ties in stages for it in ties if it.pairings):
                first, last = tie.pairings[0], tie.pairings[-1]
                if last is not first:
                    assert len(tie.pairings) == 2 and knockout.is_level(first), tie
                    assert (last.orange, last.blue) == (first.blue, first.orange), tie
                if last.winner in SEATS:
                    assert tie.winner == getattr(last, last.winner), tie
                elif not knockout.is_level(last):
                    assert tie.winner is None, tie
                assert tie.is_decided or league.status == Status.PLAYING, tie

    @invariant()
    def a_signed_out_browser_holds_nothing(self):
        for browser in self.browsers:
            assert browser.caller.owner.digest not in self.deleted | self.suspended
            for match_id, seat in (it for it in browser.lost_seats if it[0] in self.matches):
                assert self.matches[match_id].seat_held_by(browser.caller) != seat, match_id

    @invariant()
    def every_log_replays(self):
        for match in self.matches.values():
            if match is not self.before.get(match.id):
                assert not damage_of(match), match.id
