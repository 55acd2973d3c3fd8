"""The rules of Hemloch, which docs/rules.md gives exactly. No I/O, clock, randomness or words."""

from hemloch.engine.cards import CardSet
from hemloch.engine.ending import DRAW, Forfeit, Reason, Result, result
from hemloch.engine.game import apply, start
from hemloch.engine.influence import Influence
from hemloch.engine.playthrough import Playthrough
from hemloch.engine.refusals import BadStep
from hemloch.engine.seats import CHANCE, SEATS, rival_of
from hemloch.engine.setup import RULES_VERSION, Setup, UnknownDistrict, setup_of
from hemloch.engine.state import State
from hemloch.engine.steps import Step, parse

__all__ = [
    "CHANCE", "DRAW", "RULES_VERSION", "SEATS", "BadStep", "CardSet", "Forfeit", "Influence",
    "Playthrough", "Reason", "Result", "Setup", "State", "Step", "UnknownDistrict", "apply",
    "parse", "result", "rival_of", "setup_of", "start",
]  # fmt: skip
