"""The table: the board, what can be picked on it, and the move being made."""
