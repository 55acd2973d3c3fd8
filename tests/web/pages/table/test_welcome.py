"""Who is told the aim of the game on arriving at a table."""

from hemloch.engine import Playthrough, setup_of
from hemloch.engine.lookahead import whole_moves
from hemloch.formats.shipped import default_cards
from tests.support.api import ApiMatch
from tests.support.table import StoredMatch, first_decision
from tests.support.visitors import guest_of


def is_welcomed(answer):
    return "newcomer" in answer.text.partition("<body")[2].partition(">")[0]


def test_each_player_is_welcomed_until_their_own_first_move(server):
    table = StoredMatch(server, first_decision("spoil")[0])
    seen = [is_welcomed(table.request("GET", "", seat)) for seat in ("orange", "blue", None)]
    assert seen == [True, True, False]
    assert not is_welcomed(table.pick(table.to_act))

    play = first_decision("special")[0]
    second_turn = next(n for n, it in enumerate(play.actors) if it not in ("chance", table.to_act))
    later = StoredMatch(server, play.until(second_turn))
    assert is_welcomed(later.request("GET", "", later.to_act))
    assert not is_welcomed(later.request("GET", "", table.to_act))


def test_a_browser_that_has_played_is_not_welcomed_again(server):
    invited, other = (ApiMatch(server, join=False, first="orange") for _ in range(2))
    guest = guest_of(invited, server)
    guest.post(f"/m/{other.id}/join", data={"name": "Blue", "invite": other.invite})
    seq = other.move()["seq"]
    assert is_welcomed(guest.get(f"/m/{invited.id}"))

    steps = other.get("/record", "admin").json()["steps"]
    state = Playthrough.of(setup_of(default_cards()), steps).state
    guest.post(f"/m/{other.id}/move", data={"seq": seq, "steps": next(whole_moves(state))})
    assert not is_welcomed(guest.get(f"/m/{invited.id}"))
