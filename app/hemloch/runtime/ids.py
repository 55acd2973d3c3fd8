"""New ids and secrets."""

import secrets
from typing import Final

# No 0, 1, i, l or o, so that an id survives being read aloud. Twelve of these are 59 bits.
_ALPHABET: Final = "23456789abcdefghjkmnpqrstuvwxyz"


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(12))


def new_secret() -> str:
    return secrets.token_urlsafe(24)
