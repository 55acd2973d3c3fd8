"""The rules of the two table companions."""
