"""The opponent and the coach, which share the workers."""
