from hemloch.model.seeks import Seek, rival_for


def seek(name, rating, at=0, seen_at=10**6, browser=None):
    return Seek(name, True, True, browser or name, name, "5+10", True, rating, at, seen_at)


def rival(name, pool, now, blocks=()):
    found = rival_for(name, pool, blocks, now)
    return found and found.holder


def test_the_nearest_two_meet_whoever_asks():
    pool = [seek("far", 1400), seek("near", 1560), seek("new", 1520, at=500)]
    assert [rival(it.holder, pool, 1000) for it in pool] == [None, "new", "near"]


def test_the_reach_widens_with_the_longer_wait():
    pool = [seek("low", 1200), seek("high", 1850, at=15_000)]
    assert [rival("high", pool, now) for now in (19_999, 20_000)] == [None, "low"]


def test_nobody_meets_a_page_that_has_not_asked_since_they_came():
    pool = [seek("gone", 1500, seen_at=900), seek("new", 1500, at=1000)]
    assert rival("new", pool, 1000) is None


def test_nobody_meets_their_own_browser_or_across_a_block():
    assert rival("a", [seek("a", 1500), seek("b", 1500, browser="a")], 0) is None
    pool = [seek("a", 1500), seek("b", 1500), seek("c", 1600)]
    assert rival("a", pool, 0, {("b", "a")}) == rival("a", pool, 0, {("a", "b")}) == "c"
