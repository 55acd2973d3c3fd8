"""Verdicts made up for a test, with no search."""

from hemloch.bots.analysis import Judgement, Line
from hemloch.bots.review import Verdict


def made_up_verdict(
    start, end, seat="orange", before=0.5, after=0.5, cost=0.0, influence=0.0, better=("pass",)
):
    """A move that gives away `influence` from a level position. From 1 on, that is a mistake."""
    tried = Line(("pass",), -influence)
    judgement = Judgement(tried, Line(better, 0.0) if influence else tried, good=influence < 1)
    lead = -influence if seat == "orange" else influence
    return Verdict(start, end, seat, before, after, cost, 0.0, lead, judgement)
