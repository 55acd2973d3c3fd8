"""Measurements of speed, memory and strength."""
