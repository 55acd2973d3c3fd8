"""Ratings: showing them, and counting them again."""
