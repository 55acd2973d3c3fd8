"""Callers, and the credentials that give them seats. Secrets are stored only as digests."""

import base64
import hashlib
import hmac
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from hemloch.engine import Seat
from hemloch.model.player import Player

BOTH: Final = "both"
"""The seat of a hot-seat credential."""
HeldSeat: TypeAlias = Literal[Seat, "both", "table"]
"""What a credential opens. A companion has no seats, so its bookmarks say `table`."""


class CredentialKind(StrEnum):
    """A token, a browser or a player holds a seat. An invite, a link or a challenge allows somebody
    to claim one.

    For a player and a challenge, the digest is the player's id. A bookmark gives no right: it lists
    a companion for a browser.
    """

    TOKEN = auto()
    BROWSER = auto()
    PLAYER = auto()
    INVITE = auto()
    CHALLENGE = auto()
    LINK = auto()
    BOOKMARK = auto()
    # No stored credential has these kinds: the server assigns them to a caller itself.
    ADMIN = auto()
    COMPUTER = auto()


PERSON_KINDS: Final = frozenset(
    (CredentialKind.BROWSER, CredentialKind.PLAYER, CredentialKind.CHALLENGE)
)
"""The kinds that stand for a person, who sees the match in their list and gets its alerts."""


class Credential(Struct, frozen=True, gc=False):
    match_id: str
    digest: str
    seat: HeldSeat
    kind: CredentialKind
    at: int


class Caller(Struct, frozen=True, gc=False):
    """A browser or a token, which may be signed in as a `player`. `device` is then its digest."""

    kind: CredentialKind = CredentialKind.BROWSER
    secret: str = ""
    digest: str = ""
    player: Player | None = None
    device: str = ""

    @property
    def owner(self) -> "Caller":
        """Whom the caller's seats and sets belong to: their player, or else the caller itself."""
        if not self.player:
            return self
        return Caller(CredentialKind.PLAYER, self.player.secret, self.player.id)

    @property
    def name(self) -> str | None:
        """The player's registered name, or None for a guest."""
        return self.player.name if self.player else None

    @property
    def is_bot(self) -> bool:
        return bool(self.player and self.player.bot)

    @classmethod
    def from_secret(cls, kind: CredentialKind, secret: str) -> "Caller":
        return cls(kind, secret, digest(secret))

    @classmethod
    def for_player(cls, player_id: str, name: str | None) -> "Caller":
        """For seating a player whom the server acts for. It has none of their secrets."""
        return cls(player=Player(player_id, name, "", 0))

    def __repr__(self) -> str:
        return f"Caller({self.kind})"


SPECTATOR: Final = Caller()
ADMIN: Final = Caller(CredentialKind.ADMIN)
COMPUTER: Final = Caller(CredentialKind.COMPUTER)


def digest(secret: str) -> str:
    """Secrets are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def tag(digest: str) -> str:
    """Enough of a digest to name it in a notice or an address."""
    return digest[:16]


def owner_tags(credentials: Iterable[Credential]) -> set[str]:
    return {tag(it.digest) for it in credentials if it.kind in PERSON_KINDS}


def derive_secret(secret: str, purpose: str) -> str:
    """A second secret that can be computed only from the first."""
    mac = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(mac[:18]).decode()


def link_safe(secret: str) -> str:
    """Letters and digits alone: messaging apps cut off `-` and `_`, or read them as italics."""
    return secret.replace("-", "A").replace("_", "B")
