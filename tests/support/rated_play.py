"""Named players, rated matches and leagues through the service layer."""

import pytest

from hemloch.formats.shipped import NEWEST_SET, default_cards, shipped_cards
from hemloch.model.clock import TimeControl
from hemloch.model.credentials import Caller, CredentialKind, digest
from hemloch.model.leagues.league import Options, invite_for
from hemloch.model.player import Player
from hemloch.runtime.ids import new_id, new_secret
from hemloch.services.leagues import lookup, membership, organiser
from hemloch.services.matches import endings, seating
from hemloch.services.ratings import profiles
from hemloch.storage import players
from tests.support.matches import SeatedMatch

TIME_CONTROL = TimeControl(600, 20)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
"""For two servers, which only Postgres allows."""


async def named_players(runtime, *names):
    """Callers, with no password to spend time on."""
    made = [Player(new_id(), name, new_secret(), number) for number, name in enumerate(names)]

    def add(connection):
        for player in made:
            players.add(connection, player)
            players.give_name(connection, player.id, player.name)

    await runtime.db.write(add)
    return [Caller(CredentialKind.BROWSER, it.secret, digest(it.secret), it) for it in made]


def match_request(**options):
    return seating.NewMatch(
        "remote", "Host", **{"cards": default_cards(), "pace": TIME_CONTROL} | options
    )


async def start_match(runtime, orange, blue, rated=True, **options):
    """The id of a match between the two."""
    match, _ = await seating.create(
        runtime, match_request(rated=rated, **options), "client", orange
    )
    await seating.join(runtime, match.id, "Guest", match.invite_of(orange), blue)
    return match.id


async def start_and_move(runtime, orange, blue, **options):
    """The id of a match between the two in which both have moved, so that it can be rated."""
    match_id = await start_match(runtime, orange, blue, **options)
    await SeatedMatch.of(runtime, match_id, orange, blue).start_clocks()
    return match_id


async def win_match(runtime, winner, loser, **options):
    match_id = await start_and_move(runtime, winner, loser, **options)
    await endings.resign(runtime, match_id, loser)
    return match_id


async def ratings_of(runtime, *callers):
    return [await profiles.rating_of(runtime, it.player) for it in callers]


class SeatedLeague:
    """A league that the first of its players runs."""

    @classmethod
    async def gather(
        cls, runtime, count=4, format_="round-robin", start=True, paced=False, final=None, **options
    ):
        self = cls()
        self.runtime, self.players = runtime, await named_players(runtime, *"ABCDEFGH"[:count])
        self.organiser, self.by_id = self.players[0], {it.player.id: it for it in self.players}
        asked = organiser.NewLeague(
            "Dusk",
            format_,
            Options(shipped_cards(NEWEST_SET), TIME_CONTROL, **options),
            paced=paced,
            final=final,
        )
        self.id = (await organiser.create(runtime, asked, self.organiser, "client")).id
        self.invite = invite_for(self.organiser.player, self.id)
        for player in self.players:
            await membership.join(runtime, self.id, player, self.invite)
        if start:
            await organiser.start(runtime, self.id, self.organiser)
        return self

    async def now(self):
        return await lookup.fetch(self.runtime, self.id)

    async def get_under_way(self, pairing):
        seats = self.by_id[pairing.orange], self.by_id[pairing.blue]
        await SeatedMatch.of(self.runtime, pairing.match_id, *seats).start_clocks()

    async def resign(self, pairing, runtime=None):
        """Whoever is later in the alphabet loses. In a rated match both move first."""
        if (match := await self.runtime.matches.fetch(pairing.match_id)).rated and match.is_open:
            await self.get_under_way(pairing)
        loser = max(self.by_id[pairing.orange], self.by_id[pairing.blue], key=lambda it: it.name)
        await endings.resign(runtime or self.runtime, pairing.match_id, loser)

    async def play_out(self):
        while (league := await self.now()).undecided:
            for pairing in league.undecided:
                await self.resign(pairing)
        return league
