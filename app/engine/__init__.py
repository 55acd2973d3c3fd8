"""The rules of Hemloch. No I/O, clock or randomness."""

from app.engine.cards import CardSet
from app.engine.game import apply, options, start
from app.engine.influence import Influence, Result, resignation, result
from app.engine.playthrough import Playthrough
from app.engine.refusals import IllegalStep
from app.engine.seats import CHANCE, SEATS, rival_of
from app.engine.setup import RULES_VERSION, Setup, setup_of
from app.engine.state import Decision, State

__all__ = [
    "CHANCE",
    "RULES_VERSION",
    "SEATS",
    "CardSet",
    "Decision",
    "IllegalStep",
    "Influence",
    "Playthrough",
    "Result",
    "Setup",
    "State",
    "apply",
    "options",
    "resignation",
    "result",
    "rival_of",
    "setup_of",
    "start",
]
