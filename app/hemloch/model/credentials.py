"""Who asks, and what lets them into a seat. Secrets are stored only as digests."""

import base64
import hashlib
import hmac
from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

BOTH: Final = "both"
"""The seat of a hot-seat credential."""


class Proof(StrEnum):
    """A token or a browser holds a seat, and an invite or a link claims one.

    A bookmark gives no right: it lists a companion for a browser.
    """

    TOKEN = auto()
    BROWSER = auto()
    INVITE = auto()
    LINK = auto()
    BOOKMARK = auto()
    # Only the server's own word makes a caller one of these.
    ADMIN = auto()
    COMPUTER = auto()


class Credential(Struct, frozen=True, gc=False):
    match_id: str
    digest: str
    seat: str
    kind: Proof
    at: int


class Caller(Struct, frozen=True, gc=False):
    kind: Proof = Proof.BROWSER
    secret: str = ""
    digest: str = ""

    @classmethod
    def holding(cls, kind: Proof, secret: str) -> "Caller":
        return cls(kind, secret, digest(secret))

    def __repr__(self) -> str:
        return f"Caller({self.kind})"


SPECTATOR: Final = Caller()
ADMIN: Final = Caller(Proof.ADMIN)
COMPUTER: Final = Caller(Proof.COMPUTER)


def digest(secret: str) -> str:
    """Secrets are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def derive(secret: str, purpose: str) -> str:
    """A second secret that only a holder of the first can work out."""
    mac = hmac.digest(secret.encode(errors="replace"), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(mac[:18]).decode()


def sendable(secret: str) -> str:
    """Letters and digits alone: messaging apps cut off `-` and `_`, or read them as italics."""
    return secret.replace("-", "A").replace("_", "B")
