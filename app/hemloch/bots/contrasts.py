"""Where the better of two lines comes out ahead. It uses nothing that the mover did not know."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

from hemloch.bots.lines import Line
from hemloch.bots.stakes import Stake, stakes_in
from hemloch.engine import SEATS, Playthrough, State
from hemloch.engine.cards import LEADER
from hemloch.engine.events import DistrictSeized, WeekEnded
from hemloch.engine.influence import agenda_influence, influence
from hemloch.engine.seats import SEAT_INDEX
from hemloch.engine.seizure import strengths
from hemloch.engine.setup import District

When: TypeAlias = Literal["at-once", "after-reply", "in-the-end"]

_LEAST_WORTH: Final = 0.2
_MOST_TOLD: Final = 3
_MARKERS_WORTH: Final = 1.6
_SAFE_LEAD: Final = 2
"""A lead of this much strength makes a District half as sure as its Seizure would."""
_PLAINER: Final = 1.5
"""How much more a difference counts if it shows sooner, since it is then easier to follow."""


class Fact(NamedTuple):
    """`worth` is roughly in Influence. `wording.analysis` has a clause for each code."""

    worth: float
    code: str
    details: dict[str, Any]


class Contrast(NamedTuple):
    """One matter as each line leaves it. It shows from `when` on, to the lines' end."""

    matter: str
    when: When
    better: Fact
    played: Fact

    @property
    def worth(self) -> float:
        return self.better.worth - self.played.worth

    @property
    def district(self) -> str:
        """Its id, or empty for a matter of Influence alone."""
        return self.matter.partition(" ")[0] if "district" in self.better.details else ""


def explanation(before: State, better: Line, played: Line) -> list[Contrast]:
    """The fewest contrasts that tell most of the cost, all as they stand at one time."""
    found = contrasts(before, better, played)
    told: list[Contrast] = []
    for it in found[:_MOST_TOLD]:
        if not tells_most(told, better.lead - played.lead):
            told.append(it)
    if not told:
        return []
    when: When = max((it.when for it in told), key=get_args(When).index)
    if when == "in-the-end" and not any(it.district for it in told):
        told = [it for it in found if it.district][:1] + told  # where that Influence comes from
    then = {it.matter: it for it in contrasts(before, better, played, when)}
    return [then[it.matter] for it in told]


def tells_most(told: list[Contrast], cost: float) -> bool:
    return sum(it.worth for it in told) > cost / 2


def contrasts(before: State, better: Line, played: Line, since: When = "at-once") -> list[Contrast]:
    """The most telling first. There are none if the gain lies beyond the lines' end."""
    pairs = list(zip(get_args(When), _stages(before, better), _stages(before, played), strict=True))
    found = []
    _, ours, theirs = pairs[-1]
    for matter in (it for it in ours if it in theirs):
        if (worth := ours[matter].worth - theirs[matter].worth) < _LEAST_WORTH:
            continue
        soonest = Contrast(matter, "in-the-end", ours[matter], theirs[matter])
        for when, one, other in reversed(pairs[get_args(When).index(since) : -1]):
            if not (matter in one and matter in other):
                break
            if one[matter].worth - other[matter].worth < worth / 2:
                break
            soonest = Contrast(matter, when, one[matter], other[matter])
        found.append((worth * (1 if soonest.when == "in-the-end" else _PLAINER), soonest))
    return [it for _, it in sorted(found, key=lambda pair: -pair[0])]


def _stages(before: State, line: Line) -> Iterator[dict[str, Fact]]:
    """The facts after the move, after the reply and at the end."""
    play = Playthrough(before)
    for steps in (line.steps, line.reply, chain(*line.continuation[1:], line.rest)):
        play = play.after(steps)
        # Amid a Week's end, the figures tell only who happened to place Markers first.
        yield {} if play.state.at_weeks_end else dict(_facts(before, play))


def _facts(before: State, play: Playthrough) -> Iterator[tuple[str, Fact]]:
    seat_index, now = SEAT_INDEX[before.seat_to_act], play.state
    gain = _margin(now, seat_index) - _margin(before, seat_index)
    code = "gains" if gain > 0 else "loses" if gain else "gains-nothing"
    yield "influence", Fact(gain, code, {"count": abs(gain)})
    if now.over:
        scored = agenda_influence(now, seat_index)
        yield "agenda", Fact(scored, "agenda" if scored else "no-agenda", {"count": scored})
    events = list(chain.from_iterable(play.events))
    seizures = [it for it in events if isinstance(it, DistrictSeized)]
    week = before.week + any(isinstance(it, WeekEnded) for it in events)
    for district in before.setup.districts:
        if seized := [it for it in seizures if it.district == district.id]:
            yield from _seizure_facts(seized, seat_index, district)
    if not now.over:
        stakes = stakes_in(before.setup, before.nights, week)
        for district, stake in zip(before.setup.districts, stakes, strict=True):
            yield from _district_facts(now, seat_index, district, stake, week > before.week)


def _margin(state: State, seat_index: int) -> int:
    own, rival = (influence(state, it, with_agenda=False) for it in (seat_index, 1 - seat_index))
    return own.total - rival.total


def _seizure_facts(
    seized: list[DistrictSeized], seat_index: int, district: District
) -> Iterator[tuple[str, Fact]]:
    both, markers = seized[0].strengths.values(), sum(it.markers for it in seized)
    own, rival = both[seat_index], both[1 - seat_index]
    sign = (own > rival) - (own < rival)
    details = {"district": district.name, "contest": (own, rival, markers)}
    code = ("ties", "seizes", "is-seized")[sign]
    yield district.id, Fact(_MARKERS_WORTH * markers * sign, code, details)
    leader = seized[0].leader
    owner = 0 if not leader else 1 if leader == SEATS[seat_index] else -1
    yield _leader_fact(district, owner, len(seized))


def _district_facts(
    state: State, seat_index: int, district: District, stake: Stake, new_week: bool
) -> Iterator[tuple[str, Fact]]:
    own, rival = strengths(state, seat_index, district)
    hold = (own - rival) / (abs(own - rival) + _SAFE_LEAD)
    worth = _MARKERS_WORTH * hold * (stake.markers + stake.next_week / 4)
    details = {"district": district.name, "contest": (own, rival, stake.certain)}
    if new_week:
        yield f"{district.id} next", Fact(worth / 2, "begins-week", details)
        return
    yield (
        district.id,
        Fact(worth, ("ties", "leads", "trails")[(own > rival) - (own < rival)], details),
    )
    sides = [state.side(it, district.row) for it in (seat_index, 1 - seat_index)]
    yield _leader_fact(district, (LEADER in sides[0]) - (LEADER in sides[1]), stake.seizures)


def _leader_fact(district: District, owner: int, seizures: float) -> tuple[str, Fact]:
    """`owner` is 1 for the mover, -1 for the rival and 0 if there is no Leader."""
    code = ("no-leader", "own-leader", "rival-leader")[owner]
    fact = Fact(_MARKERS_WORTH * seizures * owner, code, {"district": district.name})
    return f"{district.id} leader", fact
