"""The rules of the two table companions. No I/O, clock or randomness."""
