"""What the evaluation looks at. Each feature is orange's amount less blue's.

Features describe what cards do and never name one, so they hold for any card set.
"""

from collections import defaultdict
from functools import lru_cache
from typing import Final, TypeAlias

from hemloch.bots.markers import gain, lone
from hemloch.bots.moment import SIGN, Moment
from hemloch.engine.cards import LEADER, MASQUED, SERVITOR, Effect, Items
from hemloch.engine.grid import marker_influence, neighbours
from hemloch.engine.night import DAWN, FIRST_SPECIAL
from hemloch.engine.seizure import worth
from hemloch.engine.setup import KEPT_AFTER_A_WEEK, MARKERS, District, Setup
from hemloch.engine.state import Cards

Features: TypeAlias = dict[str, float]

SCORE: Final = "score"
"""Influence already on the table. Its weight is 1, and the others are measured against it."""

_WIDEST_LEAD: Final = 7
_LEAD: Final = tuple(f"lead of {n}" for n in range(_WIDEST_LEAD + 1))
_KEPT_LEAD: Final = tuple(f"kept lead of {n}" for n in range(5))
_MOVER: Final = tuple(f"next turn, {n} apart" for n in range(4))
_CLOSER: Final = tuple(f"last turn, {n} apart" for n in range(4))
_TURN: Final = tuple(f"turn {n}" for n in range(DAWN + 1))


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


@lru_cache(maxsize=16384)
def _forces(side: Cards, district: District) -> tuple[int, int, int]:
    """A side's strength, the strength that would outlast the Week, and its best Minion's."""
    minions = sorted(worth(card, district) for card in side if card not in (LEADER, SERVITOR))
    kept = sum(minions[-KEPT_AFTER_A_WEEK:]) + side.count(SERVITOR)
    best = minions[-1] if minions else int(SERVITOR in side)
    return sum(worth(card, district) for card in side), kept, best


def of_district(
    moment: Moment,
    district: District,
    sides: tuple[Cards, ...],
    markers: tuple[int, ...],
    hunters: tuple[bool, bool],
) -> tuple[Features, float, float]:
    """The features, and how many Markers orange and blue can expect to have earned there."""
    stake, spaces = moment.stakes[district.row], district.spaces
    (orange, blue), (orange_side, blue_side) = markers, sides
    strength, kept, best = _forces(orange_side, district)
    blue_strength, blue_kept, blue_best = _forces(blue_side, district)
    lead, kept_lead = strength - blue_strength, kept - blue_kept
    prizes = gain(spaces, orange, blue, stake.markers), gain(spaces, blue, orange, stake.markers)
    swing, apart = (prizes[0] + prizes[1]) / 2, abs(lead)
    empty = spaces & ~(orange | blue)
    features: Features = {
        SCORE: marker_influence(orange) - marker_influence(blue),
        "prize": prizes[0] - prizes[1],
        "can be joined": bool(empty & neighbours(lone(orange)))
        - bool(empty & neighbours(lone(blue))),
        "markers": orange.bit_count() - blue.bit_count(),
        "minions": len(orange_side) - len(blue_side),
        "masqued": orange_side.count(MASQUED) - blue_side.count(MASQUED),
        "strong minion": swing * (best - blue_best),
    }
    if lead:
        features[_LEAD[min(apart, _WIDEST_LEAD)]] = swing * _sign(lead)
        features["any lead"] = min(stake.markers, 1) * _sign(lead)
    if apart < len(_MOVER):
        features[_MOVER[apart]] = swing * SIGN[moment.mover]
        features[_CLOSER[apart]] = swing * SIGN[moment.closer]
    if stake.later:
        ahead = stake.markers + stake.later
        features["later prize"] = gain(spaces, orange, blue, ahead) - gain(
            spaces, blue, orange, ahead
        )
        features["kept"] = kept_lead
        if kept_lead:
            name = _KEPT_LEAD[min(abs(kept_lead), len(_KEPT_LEAD) - 1)]
            features[name] = stake.later * _sign(kept_lead)

    share = min(max(0.5 + lead / (2 + 10 * moment.week_left), 0), 1)
    earned = [
        orange.bit_count() + stake.markers * share + stake.later / 2,
        blue.bit_count() + stake.markers * (1 - share) + stake.later / 2,
    ]
    if LEADER in orange_side or LEADER in blue_side:
        seat = int(LEADER in blue_side)
        own, rival, sign = markers[seat], markers[1 - seat], SIGN[seat]
        won = stake.markers if lead * sign >= 0 else 0
        reward = gain(spaces, own, rival, won + stake.seizures) - gain(spaces, own, rival, won)
        features["leader"] = sign * reward
        features["leader's strength"] = sign * swing * (0 <= lead * sign <= 3)
        if hunters[1 - seat]:
            features["hunted leader"] = features["leader"]
            features["hunted strength"] = features["leader's strength"]
        earned[seat] += stake.seizures
    return features, earned[0], earned[1]


def overflow(earned: float) -> float:
    """Markers beyond a seat's twelve, which score less. It starts early: `earned` is a guess."""
    beyond = earned - MARKERS + 2
    return 0.0 if beyond <= 0 else beyond * beyond / 8 if beyond < 4 else beyond - 2


def _kind(effect: Effect) -> str:
    if effect.do in ("take", "recruit", "support", "ready"):
        return "gain"
    return f"{effect.do} {effect.whose}".strip()


@lru_cache(maxsize=1024)
def hunts_leaders(items: Items, face_up: Cards) -> bool:
    effects = [effect for item in face_up for effect in items.of(item)]
    return any(effect.leaders and effect.whose == "rival" for effect in effects)


def of_holdings(
    moment: Moment, setup: Setup, cohorts: tuple[Cards, ...], face_up: tuple[Cards, ...]
) -> Features:
    features: Features = defaultdict(float)
    more_items = len(face_up[0]) - len(face_up[1])
    features[SCORE] = _sign(more_items)
    features["most items"] = _sign(more_items)
    features["safely most items"] = _sign(more_items) * (abs(more_items) > 1)
    features[_TURN[moment.turn]] = SIGN[moment.mover]
    for seat, sign in enumerate(SIGN):
        cohort, items = cohorts[seat], face_up[seat]
        features[SCORE] += sign * (len(cohort) + len(items))
        features["items"] += sign * len(items)
        features["masqued in cohort"] += sign * (MASQUED in cohort)
        if MASQUED not in cohort:
            features["homes in cohort"] += sign * sum(
                min(moment.stakes[d.row].markers, 1) for d in setup.districts if d.home in cohort
            )
        if moment.week_left < 0.05 and moment.match_left < 0.05 and seat != moment.closer:
            continue  # This seat has had its last Special Action.
        for item in set(items):
            for effect in setup.cards.items.of(item):
                features[f"item to {_kind(effect)}"] += sign
                features[f"spare item to {_kind(effect)}"] += sign * (items.count(item) > 1)
    return features


def of_spoils(moment: Moment, setup: Setup, spoils: Cards) -> Features:
    """What the Spoils on offer hold for the seat that picks next."""
    features: Features = defaultdict(float)
    if moment.turn >= FIRST_SPECIAL:
        return features
    # With an even number of picks to come, the rival has as many as the mover.
    picks = "odd pick" if moment.turn % 2 else "even pick"
    share = SIGN[moment.mover] / len(spoils)
    for spoil in map(setup.spoil.__getitem__, spoils):
        for effect in spoil.ability:
            features[f"{picks} to {_kind(effect)}"] += share
        if spoil.leader:
            stake = moment.stakes[setup.district[spoil.leader].row]
            features[f"{picks} of a leader"] += share * stake.seizures
    return features
