"""Playing through the service layer, for tests marked `anyio`."""

import random

from app.formats.shipped import house_cards
from app.services import keys, moves, seating
from app.services.match import Caller


def new_browser():
    return Caller.holding("browser", keys.new_secret())


class SeatedMatch:
    """A match whose seats are held by the browsers `orange` and `blue`; orange starts."""

    @classmethod
    async def create(cls, core, mode="remote", join=True, **options):
        self = cls()
        self.core, self.random, self.orange = core, random.Random(1), new_browser()
        self.blue = self.orange if mode == "hotseat" else new_browser()
        wish = seating.NewMatch(mode, "Orange", house_cards(), **{"first": "orange", **options})
        match, _ = await seating.create(core, wish, "client", self.orange)
        self.id, self.invite = match.id, seating.invite_of(match, self.orange)
        if mode == "remote" and join:
            await seating.join(core, self.id, "Blue", self.invite, self.blue)
        return self

    async def now(self):
        return await self.core.fetch(self.id)

    async def move(self):
        match = await self.now()
        play = match.play
        while play.to_act == match.play.to_act:
            play = play.after([self.random.choice(play.state.decision.options)])
        steps, caller = play.steps[len(match.play.steps) :], getattr(self, match.play.to_act)
        return await moves.move(self.core, self.id, caller, match.seq, steps)
