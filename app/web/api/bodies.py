"""Request and answer bodies, and reading a request."""

from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request

from app.services.refusal import Refusal
from app.services.text import NAME_LENGTH

T = TypeVar("T")

NESTING: Final = 32

Name = Annotated[str, Meta(description=f"1 to {NAME_LENGTH} characters", examples=["House Orange"])]


class CreateBody(Struct, frozen=True):
    """`cards` is the id of a shipped or installed set, or a whole set."""

    mode: Literal["remote", "hotseat", "bot"]
    name: Name
    cards: str | dict[str, Any] | None = None
    backs: tuple[str, ...] | None = None
    agendas: bool | None = None
    first: Literal["orange", "blue", "random"] | None = None
    level: Literal["easy", "normal", "hard"] | None = None
    public: bool = False
    rival: Name = "Blue"


class JoinBody(Struct, frozen=True):
    name: Name
    invite: str | None = None


class MoveBody(Struct, frozen=True):
    seq: int
    steps: tuple[str, ...]


class Joined(Struct, frozen=True):
    id: str
    seat: str
    token: str


class Created(Joined, frozen=True):
    """`invite_url` opens the seat in a browser. Both are null unless the match is remote."""

    invite: str | None
    invite_url: str | None


async def body_of(request: Request, kind: type[T]) -> T:
    raw = (await request.body()).removeprefix(b"\xef\xbb\xbf")
    try:
        if raw.count(b"[") + raw.count(b"{") > NESTING:
            _check_nesting(msgspec.json.decode(raw))
        return msgspec.json.decode(raw, type=kind)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(422, "malformed", f"The body is not valid: {str(error)[:200]}.") from None


def _check_nesting(value: object, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth > NESTING:
            raise _too_deep()
        for inner in value.values() if isinstance(value, dict) else value:
            _check_nesting(inner, depth + 1)


def _too_deep() -> Refusal:
    return Refusal(422, "too-deep", f"The body is nested more than {NESTING} levels deep.")
