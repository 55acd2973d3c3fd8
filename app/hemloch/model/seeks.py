"""Quick pairing: who waits for a rival, and which two of them should meet."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Final

from msgspec import Struct

from hemloch.model.clock import MINUTE
from hemloch.model.credentials import Caller, Proof
from hemloch.model.player import Player

FIRST_REACH: Final = 150
REACH_A_SECOND: Final = 25
LEASE: Final = 6_000
"""A seeker who has not asked for so long is passed over."""
KEPT: Final = 5 * MINUTE
"""Until then, asking again takes the seek up where it was."""


class Seek(Struct, frozen=True):
    """`holder` is a player's id if `of_player`, and else the digest of a browser's cookie.

    `browser` is that digest in either case. `clock` is one of the presets.
    """

    holder: str
    of_player: bool
    named: bool
    browser: str
    name: str
    clock: str
    rated: bool
    rating: int
    at: int
    seen_at: int
    match_id: str | None = None

    @property
    def caller(self) -> Caller:
        if not self.of_player:
            return Caller(Proof.BROWSER, digest=self.holder)
        return Caller(player=Player(self.holder, self.name if self.named else None, "", 0))


def _in_reach_at(one: Seek, other: Seek) -> int:
    """When both are there, and the longer wait has widened enough for the gap between them."""
    beyond = max(0, abs(one.rating - other.rating) - FIRST_REACH)
    return max(one.at, other.at, min(one.at, other.at) + 1000 * beyond // REACH_A_SECOND)


def rival_for(
    holder: str, pool: Sequence[Seek], blocks: Collection[tuple[str, str]], now: int
) -> Seek | None:
    """The nearest two are matched first, then the nearest of the rest, and so on.

    A pair meets only once both have asked since they came within reach, so that nobody is paired
    with a page that was closed before then.
    """
    free = {it.holder for it in pool}
    pairs = [
        (one, other)
        for one, other in combinations(pool, 2)
        if one.browser != other.browser
        and (one.holder, other.holder) not in blocks
        and (other.holder, one.holder) not in blocks
        and _in_reach_at(one, other) <= now
    ]
    pairs.sort(key=lambda it: (abs(it[0].rating - it[1].rating), it[0].at + it[1].at))
    for one, other in pairs:
        if not {one.holder, other.holder} <= free:
            continue
        free -= {one.holder, other.holder}
        if holder not in free:
            both_there = min(one.seen_at, other.seen_at) >= _in_reach_at(one, other)
            return (other if one.holder == holder else one) if both_there else None
    return None
