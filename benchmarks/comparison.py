"""How often a comparison claims a difference that is not there, and names a Spoil that is stronger.

Each deal is played once for each case. The comparisons are then made of deals drawn from those.
"""

import argparse
from random import Random

from msgspec.structs import replace

from hemloch.bots.balance import BalanceSpec
from hemloch.bots.differences import Counts, PairedTally
from hemloch.bots.paired_deals import ComparisonSpec, counts_of, play_deal
from hemloch.engine import CardSet
from hemloch.engine.cards import Effect
from hemloch.formats.shipped import shipped_cards
from hemloch.views.comparison import Row, comparison_view

HOUSE = shipped_cards("house-2")
PLANTED = "Bone Crown"
SIZES = (40, 200, 1000)


def with_more(*effects: Effect) -> CardSet:
    spoils = (
        replace(it, ability=(*it.ability, *effects)) if it.name == PLANTED else it
        for it in HOUSE.spoils
    )
    return replace(HOUSE, spoils=tuple(spoils))


def findings(spec: ComparisonSpec, pairs: list[list[Counts]]) -> list[Row]:
    tally = PairedTally()
    for pair in pairs:
        tally.add_deal(*pair)
    return comparison_view(spec, tally).findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--comparisons", type=int, default=400)
    arguments, rng = parser.parse_args(), Random(1)

    def played(side: BalanceSpec, player_seed: str = "") -> list[Counts]:
        return [counts_of(play_deal(side, it, player_seed)) for it in range(arguments.deals)]

    cases = {
        "the same set, with other random numbers for the player": HOUSE,
        f"{PLANTED} also places two Markers": with_more(*[Effect("mark", where="anywhere")] * 2),
        f"{PLANTED} also takes a Potion": with_more(Effect("take", item="potion")),
    }
    specs = {
        name: ComparisonSpec(BalanceSpec(it, "normal", 1), HOUSE) for name, it in cases.items()
    }
    theirs = played(ComparisonSpec(BalanceSpec(HOUSE, "normal", 1), HOUSE).sides[1])
    for name, spec in specs.items():
        same = spec.balance.cards == HOUSE
        ours = played(spec.sides[0], "other" if same else "")
        pairs = [list(it) for it in zip(ours, theirs, strict=True)]
        for size in SIZES:
            hits = 0
            for _ in range(arguments.comparisons):
                drawn = rng.choices(pairs, k=size)
                if same:  # tossing for which match is whose leaves no true difference
                    hits += bool(findings(spec, [rng.sample(it, 2) for it in drawn]))
                else:
                    found = findings(spec, drawn)[:1]
                    hits += any(it.label == PLANTED and it.low > 0 for it in found)
            what = "claim something" if same else "name it first"
            print(f"{name}; {size} deals: {hits} of {arguments.comparisons} {what}", flush=True)


if __name__ == "__main__":
    main()
