"""What a rated match must be played with."""

from hemloch.engine import CardSet
from hemloch.formats.shipped import NEWEST, is_shipped, shipped_cards
from hemloch.model.clock import Pace
from hemloch.model.match import Mode
from hemloch.model.refusal import Refusal


def newest_cards() -> CardSet:
    """What strangers are paired with."""
    return shipped_cards(NEWEST)


def require_rateable(mode: str, pace: Pace | None, cards: CardSet, named: bool) -> None:
    if mode != Mode.REMOTE:
        raise Refusal("bad-rated/mode")
    if not named:
        raise Refusal("bad-rated/guest")
    if not pace:
        raise Refusal("bad-rated/clock")
    if not is_shipped(cards):
        raise Refusal("bad-rated/cards")
