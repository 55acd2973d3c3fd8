"""Steps a second in the PettingZoo environment: `python -m benchmarks.environment`."""

import time
from random import Random
from statistics import median

import hemloch

MATCHES = 100
RUNS = 5


def steps_a_second(seed: int) -> tuple[float, float]:
    """Of CPU, with an observation before each random action; and the steps in a match."""
    env = hemloch.pettingzoo_env(hemloch.house_card_set("house-2"), agendas=True)
    rng, steps, began = Random(seed), 0, time.process_time()
    for match in range(MATCHES):
        env.reset(seed=seed * MATCHES + match)
        for _agent in env.agent_iter():
            observed, _reward, over, _truncated, _info = env.last()
            assert observed is not None
            env.step(None if over else rng.choice(observed["action_mask"].nonzero()[0].tolist()))
            steps += not over
    return steps / (time.process_time() - began), steps / MATCHES


def main() -> None:
    rates, lengths = zip(*map(steps_a_second, range(RUNS)), strict=True)
    print(
        f"{median(rates):,.0f} steps a second ({min(rates):,.0f} to {max(rates):,.0f}),"
        f" {median(lengths):.0f} in a match"
    )


if __name__ == "__main__":
    main()
