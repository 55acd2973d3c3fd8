from benchmarks.strength import play_match
from hemloch.bots.selfplay import wilson_interval
from hemloch.engine import Playthrough, apply
from hemloch.engine.influence import influence
from tests.support.selfplay import bot, sensible_match


def test_whoever_takes_the_best_forecast_beats_it_more_often_than_not():
    points = sum(play_match(["forecast", "0"], "house-2", n)["points"] for n in range(100))
    assert wilson_interval(points, 100)[0] > 0.5


def test_its_special_action_always_gains_on_the_rival():
    def lead(state, seat_index):
        own, rival = (influence(state, it, False).total for it in (seat_index, 1 - seat_index))
        return own - rival

    verbs = set()
    for seed in range(4):
        play = sensible_match(seed)
        state = Playthrough.of(play.state.setup).state
        for step in play.steps:
            if state.task.do == "special" and len(state.nights) % 4:
                move, seat_index = bot("0", seed)(state), state.task.seat_index
                after = Playthrough(state).after_move(move).state
                assert lead(after, seat_index) > lead(state, seat_index)
                verbs.add(move[0].split()[0])
            state = apply(state, step)
    assert verbs == {"recruit", "use"}
