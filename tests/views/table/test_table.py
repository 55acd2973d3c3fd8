"""The table's view and its HTML, over whole random matches."""

import re

import pytest
from msgspec.structs import replace

from hemloch.engine import SEATS, BySeat, Playthrough, result, rival_of
from hemloch.engine.events import DistrictSeized
from hemloch.model.user_text import NAME_LENGTH
from hemloch.views.table.board import board_view
from hemloch.views.table.table import Draft, table_view
from hemloch.web.rendering.table import TableEvents, draw
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import random_match, random_setup
from tests.support.positions import after, special_action, using
from tests.support.table import (
    NAMES,
    buttons,
    decisions,
    every_table,
    first_decision,
    form_of,
    house_match,
    last_move,
    table_html,
)

BACKS = ("courtyards", "boneyard", "alleys", "spires")


def own(seat, names=NAMES):
    return Viewer.of(names, seat, [seat])


def html(play, viewer, steps=(), held=""):
    return table_html(play, viewer, Draft(steps, held))


@pytest.mark.parametrize("seed", range(6))
def test_the_buttons_lead_to_every_option_and_nothing_else(seed):
    match = random_match(random_setup(seed), seed) if seed else house_match()
    for began, steps in decisions(match):
        viewer, reached, holds, tried = own(began.to_act), set(), {""}, set()
        while holds - tried:
            tried.add(held := min(holds - tried))
            page = html(began, viewer, steps, held)
            reached |= {value.split(",")[0] for value in buttons(page, "steps")}
            holds |= buttons(page, "hold")
            assert "<b>Ember" not in page
        assert reached == set(began.after(steps).state.decision.options)


@pytest.mark.parametrize("backs", [(), BACKS])
def test_a_board_update_is_under_30_kb(backs):
    longest = BySeat("&" * NAME_LENGTH, "&" * NAME_LENGTH)
    for seed in range(3):
        events, sizes = TableEvents(), []
        for began, _ in decisions(house_match(seed, backs)):
            sizes.append(len(events.next(form_of(began, own("orange", longest)))))
        assert max(sizes) < 30_000
        assert sum(sizes) < 500_000


def test_an_agenda_changes_nothing_for_those_who_may_not_see_it(language):
    match = house_match()
    spare = next(a for a in match.state.setup.agenda if a not in match.state.agendas)
    other = Playthrough.of(
        match.state.setup, (*match.steps[:5], f"agenda orange {spare}", *match.steps[6:])
    )
    for (one, steps), (two, _) in zip(decisions(match), decisions(other), strict=True):
        curtained = Viewer.of(NAMES, one.to_act, shared=True)
        for viewer in (own("blue"), Viewer.of(NAMES), curtained):
            draft = Draft(steps)
            assert table_view(one, viewer, draft) == table_view(two, viewer, draft)


def test_the_rivals_cohort_changes_nothing(language):
    for began, steps in decisions(house_match()):
        cohorts = list(began.state.cohorts)
        rival = SEATS.index(rival_of(began.to_act))
        cohorts[rival] = ("masqued",) * len(cohorts[rival])
        other = replace(began, state=replace(began.state, cohorts=tuple(cohorts)))
        viewer, draft = own(began.to_act), Draft(steps)
        assert table_view(began, viewer, draft) == table_view(other, viewer, draft)


def test_the_preview_of_the_last_move_shows_no_result_and_no_rival_agenda():
    began, steps = last_move(house_match())
    view = table_view(began, own(began.to_act), Draft(steps))
    assert view.move.complete
    far = view.board.far
    assert (view.result, far.agenda.agenda, far.influence.parts.agenda) == (None, None, 0)
    assert [pile.kind for pile in far.cohort.piles] in ([], [""])


def test_undo_lets_go_of_a_held_pick_before_it_drops_a_step():
    began, _ = first_decision("special")
    viewer = own(began.to_act)
    assert table_view(began, viewer).move.undo is None
    assert table_view(began, viewer, Draft((), "recruit")).move.undo == 0
    assert table_view(began, viewer, Draft(("pass",))).move.undo == 0
    assert Draft.from_form(["a,b", "c"], "held", "2") == Draft(("a", "b"))
    assert Draft.from_form(["a,b", "c"], "held", "²") == Draft(("a", "b", "c"), "held")


def test_the_prompt_names_the_card_that_asks_and_what_is_still_to_come():
    state = after(using("debtors-ledger", orange={"cohort": "ghoul"}), "play ghoul alleys")
    prompt = table_view(Playthrough(state), own("orange")).prompt
    assert (prompt.source, prompt.detail) == ("Debtor's Ledger", "Recruit any Minion.")
    assert prompt.to_come == (
        "Deploy from your Cohort anywhere. Scheme of The Alley Mazes: Move your Minion here."
    )


def test_the_news_holds_all_that_the_rival_did_since_the_last_move():
    for began, steps in decisions(house_match()):
        if not steps and began.to_act in began.actors:
            last = max(at for at, actor in enumerate(began.actors) if actor == began.to_act)
            news = table_view(began, own(began.to_act)).log.new
            assert news[0].step in (last, last + 1)


def test_touching_markers_are_joined_and_the_viewers_side_is_near():
    state = special_action(orange={"spires": "a1 a2 b2"}, blue={"spires": "c2 alchemist"})
    spires = board_view(Playthrough(state), own("blue")).districts[3]
    assert [cell.css_class for cell in spires.grid.cells] == [
        "space orange s", "", "space",
        "space orange e", "space orange", "space blue",
    ]  # fmt: skip
    assert (spires.near.seat, spires.near.strength, spires.near.outlook) == ("blue", 2, "leads")


def test_only_a_district_with_markers_at_stake_is_said_to_be_seized():
    for began, _ in decisions(house_match()):
        for region in board_view(began, own("blue")).districts:
            outlooks = {region.near.outlook, region.far.outlook}
            assert bool(outlooks & {"seizes", "ties"}) == bool(region.stakes.at_stake)


def test_no_pick_is_offered_twice():
    for page in every_table(house_match(), own):
        picks = re.findall(
            r'class="pick(?! option shortcut)[^"]*" name="\w+" value="([^"]*)"', page
        )
        assert len(picks) == len(set(picks))


def test_the_computers_level_is_in_its_house_and_in_no_sentence():
    viewer = Viewer.of(BySeat("", "Computer (normal)"), "orange", ["orange"], level="normal")
    began = next(it for it, _ in decisions(house_match()) if it.actors[-1] == "blue")
    page = html(began, viewer)
    assert (page.count("normal"), "Computer used" in page) == (1, True)


def test_a_score_shows_where_the_week_would_leave_it_and_follows_a_half_made_move():
    sides = {
        "orange": {"cohort": "ghoul"},
        "blue": {"cohort": "ghoul ghoul", "boneyard": "servitor"},
    }
    play = Playthrough(special_action(**sides, nights=["boneyard 2"]))

    def scores(*steps):
        board = table_view(play, own("orange"), Draft(steps)).board
        return [(it.total, it.projected, it.ahead) for it in (board.near_score, board.far_score)]

    assert scores() == [(1, 1, False), (2, 6, True)]
    assert scores("deploy ghoul boneyard") == [(0, 4, True), (2, 2, False)]


def test_what_is_at_stake_counts_a_leaders_marker_for_each_seizure():
    nights = ("boneyard 1", "alleys 1", "boneyard 2")
    state = special_action(blue={"boneyard": "leader"}, nights=nights)
    stakes = [it.stakes.at_stake for it in board_view(Playthrough(state), own("blue")).districts]
    assert stakes == [0, 5, 1, 0]


def test_a_space_shows_its_name_only_while_it_is_a_pick_or_has_just_been_named():
    def names(page):
        return re.findall(r'class="space-name"[^>]*>(\w+)', page)

    play = Playthrough(special_action(orange={"face_up": "scepter", "spires": "a1"}))
    assert names(html(play, own("orange"))) == []
    offered = play.after(["use scepter"]).state.decision.options
    assert len(names(html(play, own("orange"), ("use scepter",)))) == len(offered)
    assert names(html(play, own("orange"), ("use scepter", "mark spires a2"))) == ["a2"]


def test_every_region_is_one_whole_element_on_one_line():
    for began, steps in decisions(house_match()):
        for region in form_of(began, own(began.to_act), Draft(steps)).regions:
            drawn = str(draw(region))
            tag = re.match(rf'<(\w+) id="{region.id}"', drawn)[1]
            assert drawn.endswith(f"</{tag}>")
            assert (drawn.count(f"<{tag}") - drawn.count(f"</{tag}>"), "\n" in drawn) == (0, False)


def test_a_seized_district_has_nothing_at_stake_and_the_track_keeps_a_leaders_markers():
    whole = house_match()
    seized = [it for each in whole.events for it in each if isinstance(it, DistrictSeized)][4:]
    assert any(it.leader for it in seized)
    due = [it.markers + bool(it.leader) for it in seized]
    ended = board_view(whole, own("blue"))
    assert [markers + led for _, markers, led in ended.track.nights] == due
    began, steps = last_move(whole)
    last = board_view(began.after(steps[:-1]), own("blue"))
    assert [it.markers for it in last.outcome.nights] == due
    current = next(at for at, it in enumerate(last.outcome.nights) if it.current)
    assert current > 0
    assert sum(it.stakes.at_stake for it in last.districts) == sum(due[current:])


def test_a_level_match_shows_the_counts_of_placed_markers_in_its_final_table():
    play = house_match(10, (), "house-2")
    page = str(draw(board_view(play, own("blue"), result=result(play.state)).outcome))
    counts = [str(play.state.placed(seat_index)) for seat_index in (0, 1)]
    assert re.findall(r"(\d+) placed", page) == counts
