"""What Lux Potions and Lux Runes share: a price from the Solux, and a Trove."""

import re

from msgspec.structs import replace

from hemloch.companions.seekers.state import State
from hemloch.companions.sheet import Sheet
from hemloch.companions.sums import add_up
from hemloch.companions.values import Forbidden


def check_supply(state: State, thing: str, price: int, in_trove: int) -> None:
    if state.solux < price:
        raise Forbidden("Using Lux", f"A {thing} takes {price} Lux; the Solux holds {state.solux}.")
    if not in_trove:
        raise Forbidden(f"{thing} Trove", f"None of the 12 {thing}s is left to draw.")


def pay(state: State, sheet: Sheet, thing: str, price: int) -> State:
    solux = add_up((state.solux, "Solux"), (-price, thing))
    sheet.show(f"Lux: {solux}.")
    return replace(state, solux=solux.total)


def put_away(state: State, sheet: Sheet, thing: str) -> int:
    """How many cards go back to the Trove when one is spent: one or none."""
    if state.setup.spent == "returned":
        sheet.tell(f"Return the card to the {thing} Trove.")
        return 1
    sheet.tell(f"Remove the {thing} card from the game.")
    return 0


def is_card(typed: str, kind: str, title: str) -> bool:
    """Whether a typed name means this card: "Purity potion" is the Potion of Purity."""
    words = set(re.findall(r"\w+", typed.casefold()))
    return words - {kind.casefold(), "lux", "of", "the", "a"} == {title.casefold()}
