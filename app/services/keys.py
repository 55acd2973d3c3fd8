"""Ids, secrets and the clock."""

import base64
import hashlib
import hmac
import re
import secrets
import time
from typing import Final

# No 0, 1, i, l or o, so that an id survives being read aloud. Twelve of these are 59 bits.
_ALPHABET: Final = "23456789abcdefghjkmnpqrstuvwxyz"
MATCH_ID: Final = re.compile(r"[a-z0-9]{12}")


def now() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(12))


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    """What is stored in a secret's place. Secrets are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def same(secret: str, other: str) -> bool:
    return hmac.compare_digest(digest(secret), digest(other))


def derive(secret: str, purpose: str) -> str:
    """A second secret that only a holder of the first can work out."""
    mac = hmac.digest(secret.encode(errors="replace"), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(mac[:18]).decode()
