"""Readers and writers for card sets and records."""
