from hemloch.bots.review import move_spans
from hemloch.engine import SEATS
from hemloch.model.log import Steps
from hemloch.model.progress import WEEKS, MoveKind, summarise
from hemloch.model.review import Review
from tests.support.selfplay import sensible_match
from tests.support.verdicts import made_up_verdict


def test_a_summary_has_every_move_once_by_its_week_and_kind():
    play, costs = sensible_match(), {1: 1.5, 3: 2.5, 5: 0.5}
    verdicts = [
        made_up_verdict(start, end, play.actors[start], influence=costs.get(number, 0))
        for number, (start, end) in enumerate(move_spans(play), 1)
    ]
    found = summarise(play, Review(tuple(verdicts), len(verdicts)), Steps(()))
    by_part = {(seat, it.week, it.kind): it for seat in SEATS for it in found[seat]}

    assert sum(it.moves for it in by_part.values()) == len(verdicts)
    for week in WEEKS:
        assert [by_part[seat, week, MoveKind.SPECIAL].moves for seat in SEATS] == [4, 4]
        assert any((seat, week, MoveKind.MARKERS) in by_part for seat in SEATS)
    spoils, special = (by_part[play.first_player, 1, it] for it in list(MoveKind)[:2])
    assert (spoils.influence, spoils.mistakes, spoils.worst, spoils.worst_move) == (4, 2, 2.5, 3)
    assert (special.influence, special.mistakes, special.worst_move) == (0.5, 0, 0)
