from hemloch.model.review import Review
from tests.support.verdicts import made_up_verdict


def test_mistakes_go_by_influence_and_leave_out_what_is_within_the_error():
    # Once the result is plain, no move changes the chances.
    losses = [("orange", 0.4, 0.05), ("orange", 1.2, 0.2), ("blue", 9, 0), ("orange", 4, 0)]
    verdicts = [
        made_up_verdict(at, at + 1, seat, cost=chance, influence=influence)
        for at, (seat, influence, chance) in enumerate(losses)
    ]
    review = Review(tuple(verdicts), len(verdicts))
    assert [it.start for it in review.mistakes("orange")] == [3, 1]
    assert [it.start for it in review.mistakes("blue")] == [2]
    assert (verdicts[0].influence, verdicts[0].better) == (0.4, ())


def test_each_lead_starts_where_the_last_ended_and_falls_by_the_moves_cost():
    moves = [(0, "orange", 2.0), (1, "blue", 0.5), (2, "orange", 1.0), (9, "blue", 3.0)]
    verdicts = [made_up_verdict(at, at + 1, seat, influence=lost) for at, seat, lost in moves]
    leads = [
        (it.lead_before, it.lead_after) for it in Review(tuple(verdicts), 4).reconciled().verdicts
    ]
    assert leads == [(1.5, -0.5), (-0.5, 0), (0, -1), (0, 3)]
