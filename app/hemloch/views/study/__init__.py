"""The study page: a position, what the computer makes of it, and the review."""
