"""The actors. Inside the engine a seat is an index; outside it is a word."""

from typing import Final

ORANGE: Final = 0
BLUE: Final = 1
NOBODY: Final = -1
SEATS: Final = ("orange", "blue")
SEAT_INDEX: Final = {"orange": ORANGE, "blue": BLUE}
CHANCE: Final = "chance"


def rival_of(seat: str) -> str:
    return "blue" if seat == "orange" else "orange"
