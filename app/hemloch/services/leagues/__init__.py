"""Leagues: making and joining one, what its organiser can do, and its rounds."""
