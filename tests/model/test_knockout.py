import csv
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from hemloch.model.leagues import knockout
from hemloch.model.leagues.league import MEMBERS
from hemloch.model.leagues.rounds import next_round, rounds_after, rounds_at_start
from hemloch.model.leagues.standings import standings, winners
from hemloch.views.bracket import page_bracket, projector_bracket
from hemloch.views.leagues import league_view
from hemloch.views.standings_csv import standings_csv
from tests.model.test_leagues import league_of

RESULTS = [
    *((it, "played") for it in ("orange", "blue", "draw", "nobody")),
    ("nobody", "forfeit"),
    ("nobody", "awarded"),
]


def started(count, format_="knockout", final=None, rounds=0):
    """Its players are named by their seeds."""
    league = replace(league_of(range(1, count + 1), format_), rounds=rounds, final=final)
    return replace(league, rounds=rounds_at_start(league))


def advanced(league):
    """With the replays that are due, or else its next round, or else finished."""
    new = knockout.replays(league) or next_round(league)
    league = replace(league, rounds=rounds_after(league, new), pairings=(*league.pairings, *new))
    return replace(league, round=new[0].round) if new else replace(league, status="finished")


def decided(league, result):
    def settled(it):
        winner, how = (it.winner, it.decided) if it.winner else result(it)
        return replace(it, winner=winner, decided=how)

    return replace(league, pairings=tuple(map(settled, league.pairings)))


def played_out(league, result):
    while league.status == "playing":
        league = advanced(decided(league, result))
    return league


def changed(league, name, **fields):
    members = (replace(it, **fields) if it.name == name else it for it in league.members)
    return replace(league, members=tuple(members))


def favourite(pairing):
    return "orange" if int(pairing.orange) < int(pairing.blue) else "blue", "played"


def underdog(pairing):
    return "blue" if favourite(pairing)[0] == "orange" else "orange", "played"


def met(league, round_):
    return [(it.orange, it.blue) for it in league.pairings if it.round == round_]


def first_place(league):
    return [it.name for it in winners(league, standings(league))]


def test_the_best_seeds_have_the_byes_and_meet_as_late_as_can_be():
    for count in MEMBERS:
        league = played_out(started(count), favourite)
        assert 2 ** (league.round - 1) < count <= 2**league.round
        byes = sorted(int(it.orange) for it in league.pairings if not it.blue)
        assert byes == list(range(1, 2**league.round - count + 1))
        matches = [it for it in league.pairings if it.blue]
        assert len(matches) == count - 1
        for it in matches:
            assert int(it.orange) + int(it.blue) == 2 ** (league.round - it.round + 1) + 1
            assert int(it.orange) < int(it.blue)
        assert first_place(league) == ["1"]


def test_players_rank_by_how_far_they_got():
    league = played_out(started(5), underdog)
    sheet = list(csv.reader(standings_csv(league).splitlines()))
    assert [row[1:7] for row in sheet] == [
        ["Rank", "Points", "Won", "Drawn", "Lost", "Went out in"],
        ["1", "3", "3", "0", "0", ""],
        ["2", "2", "1", "0", "1", "Final"],
        ["3", "1", "0", "0", "1", "Semi-finals"],
        ["3", "1", "0", "0", "1", "Semi-finals"],
        ["5", "0", "0", "0", "1", "Quarter-finals"],
    ]
    assert [it.member.name for it in standings(league)] == list("53124")


@pytest.mark.parametrize("level", ["draw", "nobody"])
def test_a_level_tie_is_played_once_more_and_then_goes_to_the_higher_seed(level):
    league = played_out(started(3), lambda it: (level, "played"))
    assert met(league, 1) == [("2", "3"), ("1", None), ("3", "2")]
    assert met(league, 2) == [("1", "2"), ("2", "1")]
    assert first_place(league) == ["1"]


def test_a_withdrawal_settles_a_level_tie_but_never_one_that_is_past():
    drawn = decided(advanced(started(3)), lambda it: ("draw", "played"))
    assert met(advanced(changed(drawn, "2", withdrawn="self")), 2) == [("1", "3")]
    final = advanced(decided(advanced(drawn), lambda it: ("draw", "played")))
    assert knockout.bracket(changed(final, "2", withdrawn="self")).stages[0][1].winner == "2"


def test_after_a_double_forfeit_the_next_rival_has_a_bye_and_a_final_has_no_winner():
    def missed_by(*names):
        return lambda it: ("nobody", "forfeit") if it.orange in names else favourite(it)

    league = played_out(started(5), missed_by("4"))
    assert (met(league, 2), first_place(league)) == ([("2", "3"), ("1", None)], ["1"])
    assert first_place(played_out(started(3), missed_by("1"))) == []
    assert played_out(started(8), missed_by(*"1234")).round == 1


def test_a_final_is_seeded_by_the_table_and_decides_its_places():
    def result(it):
        return underdog(it) if it.slot is None else favourite(it)

    league = played_out(started(6, "round-robin", final=4), result)
    assert (league.rounds, met(league, 6)) == (7, [("6", "3"), ("5", "4")])
    places = [(it.member.name, it.rank, it.points) for it in standings(league)]
    assert places == [("3", 1, 2), ("4", 2, 3), ("6", 3, 5), ("5", 4, 4), ("2", 5, 1), ("1", 6, 0)]
    assert first_place(league) == ["3"]


def test_a_final_passes_over_those_who_are_not_there():
    league = started(5, "round-robin", final=4)
    for _ in range(5):
        league = decided(advanced(league), favourite)
    league = changed(changed(league, "1", sits_out=6), "3", withdrawn="absent")
    assert met(advanced(league), 6) == [("4", "5"), ("2", None)]
    two = advanced(league := changed(league, "4", withdrawn="self"))
    assert (two.rounds, met(two, 6)) == (6, [("2", "5")])
    alone = advanced(changed(league, "5", withdrawn="self"))
    assert (alone.status, alone.table_rounds, first_place(alone)) == ("finished", 5, ["1"])


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_it_ends_and_can_be_drawn(seed):
    chance = random.Random(seed)
    format_, final = chance.choice([("knockout", None)] * 2 + [("swiss", 4), ("swiss", 2)])
    league = started(chance.choice(MEMBERS if not final else range(3, 9)), format_, final)
    most, went_on = league.rounds, {}
    while (league := advanced(league)).status == "playing":
        league = decided(league, lambda it: chance.choice(RESULTS + RESULTS[:3] * 2))
        if chance.random() < 0.5:
            league = changed(league, chance.choice(league.members).name, withdrawn="self")
        if not (bracket := league_view(league).bracket):
            continue
        for stage, ties in enumerate(bracket.stages[: league.round - bracket.first_round]):
            assert went_on.setdefault(stage, ties) == ties
        assert projector_bracket(league, bracket).height <= 16
        assert page_bracket(league, bracket, league.round).columns[-1] == 1
    assert league.round <= most
    assert len(first_place(league)) <= 1 or not league.in_knockout
    played = Counter((it.round, one) for it in league.pairings for one, *_ in it.sides())
    assert max(played.values()) <= 2
