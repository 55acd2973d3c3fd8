"""Cards that the player carries out with free steps."""

from msgspec.structs import replace

from hemloch.engine.cards import Effect
from tests.support.positions import (
    after,
    house_with,
    in_supply,
    markers,
    offered,
    side,
    special_action,
    using,
)

BY_HAND = {"do": "by-hand", "text": "Anything."}
QUIET = dict.fromkeys(("courtyards", "boneyard", "alleys", "spires"), ({"do": "support"},))


def by_hand(**table):
    state = using("porcelain-mask", cards=house_with(BY_HAND, schemes=QUIET), **table)
    return after(state, "play masqued boneyard")


def test_cards_go_between_the_supply_the_cohorts_and_the_sides_and_trigger_nothing():
    start = by_hand(orange={"cohort": "ghoul"}, blue={"spires": "darkened"})
    state = after(
        start,
        "hand servitor supply blue@alleys",
        "hand ghoul orange blue",
        "hand darkened blue@spires orange",
        "hand masqued orange@boneyard supply",
        "done",
    )
    assert side(state, "blue", "alleys") == "servitor"
    assert state.cohorts == (("darkened",), ("ghoul",))
    assert in_supply(state, "masqued") == in_supply(start, "masqued") + 1
    assert (state.decision.actor, state.support) == ("blue", (0, 0))


def test_items_markers_support_and_supremacy():
    state = after(
        by_hand(blue={"face_up": "potion", "boneyard": "b1 a2", "support": 1}),
        "hand potion blue used@orange",
        "hand marker b1@boneyard blue",
        "hand marker a2@boneyard b2@boneyard",
        "hand marker orange a2@boneyard",
        "hand support blue orange",
        "hand supremacy orange blue",
    )
    assert (state.face_up, state.face_down) == (((), ()), (("potion",), ()))
    assert [markers(state, seat, "boneyard") for seat in ("orange", "blue")] == ["a2", "b2"]
    assert (state.support, state.supremacy) == ((1, 0), 1)


def test_a_leader_joins_no_cohort_and_no_other_leader():
    state = by_hand(orange={"spires": "leader"}, blue={"alleys": "leader"})
    targets = {it.split()[3] for it in offered(state) if it.startswith("hand leader orange@spires")}
    sides = {f"{seat}@{it}" for seat in ("orange", "blue") for it in ("boneyard", "courtyards")}
    assert targets == {"supply", "blue@spires", *sides}


def test_the_twelfth_step_is_the_last():
    state = after(by_hand(), *["hand support supply orange"] * 11)
    assert state.decision.actor == "orange"
    assert after(state, "hand support supply orange").decision.actor == "blue"


def test_the_rivals_cohort_gives_up_a_card_only_by_chance():
    mixed, alike = (by_hand(blue={"cohort": it}) for it in ("ghoul darkened ghoul", "ghoul ghoul"))
    assert offered(mixed) == offered(alike)
    mixed, alike = (after(it, "hand unseen blue supply") for it in (mixed, alike))
    assert (mixed.decision.actor, mixed.decision.weights) == ("chance", (1, 2))
    assert (alike.decision.actor, offered(alike)) == ("chance", ["hand ghoul blue supply"])
    drawn = after(mixed, "hand darkened blue supply")
    assert (drawn.cohorts[1], drawn.task.taken) == (("ghoul", "ghoul"), 1)


def test_a_scheme_waits_for_done_and_triggers_once():
    state = after(by_hand(), "scheme spires")
    assert state.support == (0, 0)
    assert "scheme spires" not in offered(state)
    assert after(state, "done").support == (1, 0)


def test_a_scheme_that_an_item_triggered_triggers_no_other():
    cards = house_with(schemes={"spires": [BY_HAND]})
    cards = replace(cards, items=replace(cards.items, potion=(Effect(**BY_HAND),)))
    state = special_action(cards=cards, orange={"face_up": "potion"})
    state = after(state, "use potion", "scheme spires")
    assert "scheme spires" not in offered(state)
    state = after(state, "done")
    assert state.source.kind == "scheme"
    assert not [it for it in offered(state) if it.startswith("scheme")]
