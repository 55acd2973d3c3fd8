"""Computer players and analysis. They import only the engine."""

from hemloch.bots.levels import LEVELS
from hemloch.bots.player import choose_move

__all__ = ["LEVELS", "choose_move"]
