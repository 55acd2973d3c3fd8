"""The time, as it is stored: in milliseconds since 1970, UTC."""

import time


def now() -> int:
    return time.time_ns() // 1_000_000
