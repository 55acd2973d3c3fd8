"""What people store, beside their matches.

In each module `store` makes one of everything, and `read` finds it again as its owner would. Like a
probe, `read` notes no sentence and nothing that time changes, and its lines are never changed or
removed. What a later release can store goes in a new module, since no earlier backup has it.
"""

from tests.released.belongings import bot_players, club_nights, long_matches, set_versions

LATER = {
    "long matches": long_matches,
    "club nights": club_nights,
    "bot players": bot_players,
    "set versions": set_versions,
}
"""Every module but `players`. A release's notes name those that it stored."""


def read_later(server, stored):
    return {name: LATER[name].read(server, kept) for name, kept in stored["later"].items()}
