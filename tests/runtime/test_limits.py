import pytest

from hemloch.model.refusal import Refusal
from hemloch.runtime.limits import Limits, Rate

TWO = Rate("hints", 2, 3600)


def test_what_is_refused_for_another_reason_is_not_charged():
    limits = Limits(enabled=True)
    for _ in range(5):
        with pytest.raises(Refusal, match="coach-busy"), limits.spending(TWO, "client"):
            raise Refusal("coach-busy")
    for _ in range(2):
        with limits.spending(TWO, "client"):
            pass
    with pytest.raises(Refusal, match="rate-limited"):
        limits.spend(TWO, "client")
