"""Reading and writing card sets and records."""
