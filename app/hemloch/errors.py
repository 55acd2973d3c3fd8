"""The error that stops a command with one line."""


class Fatal(Exception):
    """The program cannot go on; the message tells the person who ran it why."""
