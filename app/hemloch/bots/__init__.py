"""Computer players and analysis. They import only the engine."""

from hemloch.bots.player import LEVELS, choose_move

__all__ = ["LEVELS", "choose_move"]
