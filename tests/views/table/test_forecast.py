from hemloch.engine.state import Task
from hemloch.views.table.forecast import spoil_notes
from hemloch.views.table.picks import choices
from hemloch.wording.prompts import choice_prompt
from hemloch.wording.viewer import Viewer
from tests.support.positions import (
    SECOND_WEEK,
    WEEK,
    after,
    house_with,
    position,
    seizure_of,
    special_action,
    using,
)
from tests.support.table import NAMES


def picks(state, held="", secrets=True):
    offered = choices(state, held, secrets)
    found = [*offered.lit.values(), *(card.pick for card in offered.tray + offered.menu)]
    return {pick.value: pick for pick in found}


def notes(state, step, secrets=True):
    pick = picks(state, step.rpartition(" ")[0], secrets)[step]
    return [note.text for note in pick.notes]


def badges(state, held="", secrets=True):
    return {value: pick.badge for value, pick in picks(state, held, secrets).items()}


def test_a_play_says_how_the_district_would_stand():
    state = using("shuttered-lantern", blue={"alleys": "ghoul", "boneyard": "ghoul"})
    assert notes(state, "play darkened alleys") == ["You would lead 2 to 1"]
    assert notes(state, "play darkened boneyard") == ["You would trail 1 to 2"]


def test_a_third_counted_card_warns_of_keeping_two_in_week_one_only():
    def warned(card, lying, nights=WEEK[:1]):
        state = special_action(orange={"cohort": card, "alleys": lying}, nights=nights)
        return "Only two stay for Week 2" in notes(state, f"deploy {card} alleys")

    assert warned("ghoul", "ghoul darkened")
    assert warned("ghoul", "ghoul darkened masqued", WEEK)
    assert not warned("ghoul", "ghoul servitor leader")
    assert not warned("servitor", "ghoul darkened masqued")
    assert not warned("ghoul", "ghoul darkened", WEEK + SECOND_WEEK[:1])


def test_the_fourth_nights_prompts_warn_of_keeping_two():
    def warned(nights, do):
        state = position(Task(do, 0), spoils=["bitter-chalice", "wax-seal"], nights=nights)
        prompt = choice_prompt(state, Viewer.of(NAMES, "orange"), do, "")
        return "you keep only two Minions in each District" in prompt.detail

    for do in ("spoil", "special"):
        assert [warned(it, do) for it in (WEEK[:3], WEEK, WEEK + SECOND_WEEK)] == [0, 1, 0]


def test_a_tray_of_minions_says_where_each_is_strong():
    state = special_action(orange={"cohort": "darkened ghoul"}, supply={"darkened": 0})
    assert notes(state, "recruit ghoul") == ["Strength 2 in The Boneyard"]
    assert notes(state, "recruit masqued") == ["Strength 2 everywhere"]
    assert notes(state, "recruit darkened") == ["A Servitor stands in for Darkened"]
    assert notes(state, "deploy darkened") == ["Strength 2 in The Alley Mazes"]
    assert notes(using("gemmed-bauble"), "play alchemist") == ["Strength 2 in The Spires"]


def test_a_play_says_that_it_triggers_a_scheme_and_what_that_does():
    state = using("shuttered-lantern")
    spoken = picks(state, "play darkened")["play darkened courtyards"].aria_label
    assert spoken.endswith("Triggers the Scheme: Recruit any Minion")


def test_a_servitor_standing_in_is_foretold_with_the_scheme_that_it_triggers():
    state = using("gemmed-bauble", supply={"alchemist": 0})
    stands_in = "A Servitor stands in for Alchemist"
    assert [note.text for note in picks(state)["play alchemist"].notes] == [stands_in]
    assert notes(state, "play alchemist courtyards")[1:] == [stands_in, "Triggers the Scheme"]


def test_a_spoil_shows_a_blocked_leader_and_a_minion_that_has_run_out():
    state = position(blue={"spires": "leader"}, supply={"alchemist": 0, "servitor": 0})
    told = [note.text for note in spoil_notes(state, state.setup.spoil["gemmed-bauble"])]
    assert told == ["Leader blocked", "No Alchemist left"]


def test_a_spoil_warns_only_of_an_effect_that_is_idle_wherever_it_is_played():
    def told(**table):
        state = position(Task("spoil", 0), spoils=["bitter-chalice", "wax-seal"], **table)
        return notes(state, "spoil bitter-chalice")

    assert told() == ["No rival Minion to discard"]
    assert told(blue={"spires": "ghoul"}) == []


def test_an_effect_that_is_idle_in_one_district_is_shown_there():
    state = using("bitter-chalice", blue={"alleys": "ghoul"})
    assert "No rival Minion to discard" in notes(state, "play courtesan boneyard")
    assert "No rival Minion to discard" not in notes(state, "play courtesan alleys")


def test_a_forced_move_that_costs_a_district_is_a_warning():
    state = using("rusted-chain", blue={"spires": "masqued"})
    warning = "A forced move costs you the lead here"
    assert warning in notes(state, "play ghoul courtyards")
    assert not [note for note in notes(state, "play ghoul spires") if "forced" in note]


def test_a_choice_is_a_warning_only_if_every_option_hurts():
    def warned(rival):
        state = using("rusted-chain", blue={"spires": rival})
        return any("forced" in note for note in notes(state, "play ghoul boneyard"))

    assert warned("masqued ghoul")
    assert not warned("masqued courtesan")


def test_a_forced_shift_that_splits_own_markers_is_a_warning():
    cards = house_with({"do": "shift", "whose": "own", "where": "here"})
    state = using(
        "porcelain-mask", cards=cards, orange={"spires": "a1 a2"}, blue={"spires": "b2 c2"}
    )
    assert "A forced shift costs you 2 Influence" in notes(state, "play masqued spires")


def test_a_hidden_cohort_does_not_show_through_a_forecast():
    cards = house_with({"do": "deploy", "where": "here"})

    def told(cohort, secrets):
        state = using("porcelain-mask", cards=cards, orange={"cohort": cohort})
        return notes(state, "play masqued alleys", secrets)

    assert told("ghoul", False) == told("darkened", False) == told("ghoul darkened", False)
    assert "Triggers the Scheme" in told("ghoul", True)
    assert "A forced deploy costs you 1 Influence" in told("darkened", True)


def test_each_special_action_shows_its_influence():
    orange = {"cohort": "ghoul darkened", "face_up": "potion scepter", "boneyard": "b2"}
    state = special_action(orange=orange)
    shown = badges(state) | badges(state, "recruit") | badges(state, "deploy")
    assert (shown["recruit"], shown["deploy"]) == ("+1", "−1")
    assert (shown["recruit ghoul"], shown["deploy ghoul"], shown["pass"]) == ("+1", "−1", "0")
    assert (shown["use potion"], shown["use scepter"]) == ("−1", "+2")


def test_using_an_item_may_hand_the_rival_most_items():
    state = special_action(orange={"face_up": "potion"}, blue={"face_up": "trinket"})
    assert "Rival gets most Items: +1" in notes(state, "use potion")


def test_the_agenda_counts_only_while_it_is_shown():
    state = special_action(orange={"cohort": "ghoul " * 9, "agenda": "courtier"})
    assert badges(state, "recruit")["recruit masqued"] == "+3"
    assert badges(state, "recruit", secrets=False)["recruit masqued"] == "+1"


def test_shifting_a_rival_marker_shows_what_the_rival_loses():
    state = using("wax-seal", blue={"boneyard": "a2 b2"})
    state = after(state, "play courtesan boneyard")
    shown = badges(state, "shift boneyard a2")
    assert (shown["shift boneyard a2 a3"], shown["shift boneyard a2 b1"]) == ("−2", "0")


def test_each_space_shows_its_influence():
    shown = badges(seizure_of("boneyard", orange={"boneyard": "ghoul b1"}))
    assert (shown["mark boneyard b2"], shown["mark boneyard a3"]) == ("+3", "+1")
