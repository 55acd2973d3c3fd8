"""What a rated match must be played with."""

from hemloch.engine import CardSet
from hemloch.formats.shipped import NEWEST_SET, is_shipped, shipped_cards
from hemloch.model.clock import TimeControl
from hemloch.model.match import Mode
from hemloch.model.refusal import Refusal


def newest_cards() -> CardSet:
    """The card set that quick pairing uses."""
    return shipped_cards(NEWEST_SET)


def require_rateable(
    mode: str, time_control: TimeControl | None, cards: CardSet, named: bool
) -> None:
    if mode != Mode.REMOTE:
        raise Refusal("bad-rated/mode")
    if not named:
        raise Refusal("bad-rated/guest")
    if not time_control:
        raise Refusal("bad-rated/clock")
    if not is_shipped(cards):
        raise Refusal("bad-rated/cards")


def require_same_kind(one_is_bot: bool, other_is_bot: bool) -> None:
    """People's ratings and bots' never meet, so no bot can feed points to a person."""
    if one_is_bot != other_is_bot:
        raise Refusal("bad-rated/bot")
