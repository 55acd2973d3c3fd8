"""What a match is and how it may change. Pure: no storage, clock, randomness or sentences."""
