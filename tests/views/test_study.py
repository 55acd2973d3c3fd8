from itertools import pairwise

import pytest

from hemloch.engine import SEATS, BySeat, CardSet, setup_of
from hemloch.formats.records import Record
from hemloch.model.study import study_of
from hemloch.views.study.position import position_view, stop_positions
from hemloch.wording.viewer import Viewer
from tests.support.cardsets import by_hand_data, random_match, random_setup

VIEWER = Viewer.of(BySeat("", ""), "orange", SEATS, shared=True)


@pytest.fixture(params=[2, 3, "by hand"])
def record(request):
    if request.param == "by hand":
        return Record(random_match(setup_of(CardSet.from_data(by_hand_data())), 3).until(100))
    return Record(random_match(random_setup(request.param), request.param))


def view_at(record, at):
    return position_view(study_of(record, False, at), VIEWER)


def test_forward_shows_each_step_of_a_seat_and_back_retraces_it(record):
    visited, actors = [stop_positions(record.play)[0]], record.play.actors
    seen = [view_at(record, visited[0])]
    while seen[-1].forward != visited[-1]:
        visited.append(seen[-1].forward)
        seen.append(view_at(record, visited[-1]))
    assert {at + 1 for at, actor in enumerate(actors) if actor != "chance"} <= set(visited)
    assert all(shown.said for shown in seen)
    assert actors[visited[0]] != "chance"
    assert [shown.back for shown in seen] == [visited[0], *visited[:-1]]
    ended = ["over" in shown.form.table.classes for shown in seen]
    assert ended == [*[False] * (len(seen) - 1), bool(record.result)]


def test_a_position_within_a_run_of_chance_steps_out_of_it(record):
    before, after = next((a, b) for a, b in pairwise(stop_positions(record.play)) if b - a > 2)
    within = view_at(record, before + 1)
    assert (within.back, within.forward) == (before, after)


def test_a_line_of_the_log_leads_to_a_position_where_it_is_current(record):
    for index, (_line, at, _when) in list(enumerate(view_at(record, 0).log))[::9]:
        assert view_at(record, at).log[index][2] == "now"
