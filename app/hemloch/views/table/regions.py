"""What the table is made of."""

from msgspec import Struct


class Region(Struct, frozen=True, gc=False, cache_hash=True):
    """All that one element of the table shows. `id` is the element's.

    Equal regions are drawn alike, so one that a page already shows is not drawn or sent again.
    """

    id: str
