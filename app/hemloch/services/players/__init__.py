"""Players: their devices, names and passwords, and all of their matches."""
