"""Where a Marker is best placed inside one District, by rule of thumb."""

from functools import lru_cache

from hemloch.engine.grid import BIT, marker_influence, names, neighbours


@lru_cache(maxsize=16384)
def best_space(spaces: int, own: int, rival: int) -> str:
    """The empty space that scores most, then leaves most room to grow and least to the rival."""
    empty = spaces & ~(own | rival)

    def merit(space: str) -> tuple[int, int, int]:
        mine, left = own | BIT[space], empty & ~BIT[space]
        room, rivals_room = (left & neighbours(mine)), (left & neighbours(rival))
        joins = bool(room) - bool(rivals_room) - bool(left & neighbours(lone(rival)))
        return marker_influence(mine), joins, room.bit_count() - rivals_room.bit_count()

    return max(names(empty), key=merit)


def lone(markers: int) -> int:
    """The Markers that touch no other."""
    return markers & ~neighbours(markers)


@lru_cache(maxsize=16384)
def gain(spaces: int, own: int, rival: int, count: float) -> float:
    """The Influence that `count` more Markers would bring. `count` may be an average."""
    if count <= 0:
        return 0.0
    if not spaces & ~(own | rival):
        return count  # Supporting Markers (R8)
    mine = own | BIT[best_space(spaces, own, rival)]
    first = marker_influence(mine) - marker_influence(own)
    return first * min(count, 1) + gain(spaces, mine, rival, count - 1)
