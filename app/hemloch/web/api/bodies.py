"""Request and answer bodies, and reading a request."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Final, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from hemloch.engine import Seat
from hemloch.formats.fields import misspelt_keys
from hemloch.formats.mistakes import BadDocument, Mistake
from hemloch.formats.parsing import from_json
from hemloch.model.clock import TimeControl
from hemloch.model.refusal import Refusal
from hemloch.model.user_text import NAME_LENGTH

T = TypeVar("T")

NESTING: Final = 32

Name = Annotated[str, Meta(description=f"1 to {NAME_LENGTH} characters", examples=["House Orange"])]


class CreateBody(Struct, frozen=True):
    """`cards` is the id of a shipped or installed set, or a whole set.

    A named player needs no `name`. `challenge` is the name of the player to keep blue's seat for.
    """

    mode: Literal["remote", "hotseat", "bot"]
    name: Name | None = None
    cards: str | dict[str, Any] | None = None
    backs: tuple[str, ...] | None = None
    agendas: bool | None = None
    first: Literal["orange", "blue", "random"] | None = None
    level: Literal["easy", "normal", "hard", "0", "1", "2", "3", "4", "5", "6", "7", "8"] | None = (
        None
    )
    public: bool = False
    rival: Name = "Blue"
    clock: TimeControl | None = None
    challenge: Name | None = None
    rated: bool = False


class JoinBody(Struct, frozen=True):
    name: Name | None = None
    invite: str | None = None


class MoveBody(Struct, frozen=True):
    seq: int
    steps: tuple[str, ...]


class Joined(Struct, frozen=True):
    id: str
    seat: Seat
    token: str


class Created(Joined, frozen=True):
    """`invite_url` opens the seat in a browser. Both are null unless the match is remote."""

    invite: str | None
    invite_url: str | None


class Table(Struct, frozen=True):
    """`bot` says whether the host is one."""

    id: str
    host: str
    clock: TimeControl | None
    bot: bool


class Tables(Struct, frozen=True):
    """`next` is the `before` of the next page, or null on the last."""

    tables: list[Table]
    next: str | None


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def read_body(request: Request, kind: type[T]) -> T:
    """Unknown fields are ignored, unless one looks like a misspelling of a known field."""
    try:
        text = (await request.body()).decode("utf-8-sig")
        data = _parsed(text)
        if text.count("[") + text.count("{") > NESTING:
            _check_nesting(data)
        if misspelt := list(_misspelt_keys(data, kind)):
            raise BadDocument(misspelt)
        return msgspec.json.decode(text, type=kind)
    except RecursionError:
        raise Refusal("too-deep", most=NESTING) from None
    except BadDocument as bad:
        raise Refusal("malformed/mistakes", mistakes=bad.mistakes) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal("malformed", cause=str(error)[:200]) from None


def _parsed(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        from_json(text)  # It names the line and the cause, where msgspec gives only a byte.
        raise


def _misspelt_keys(data: object, kind: object, place: str = "") -> Iterator[Mistake]:
    if not isinstance(data, dict) or not (fields := _fields(kind)):
        return

    def fits(key: str, value: object) -> bool:
        try:
            msgspec.convert(value, fields[key])
        except msgspec.ValidationError:
            return False
        return True

    for written, meant in misspelt_keys(data, fields, fits):
        yield Mistake(place, "unknown-key", {"value": written, "guess": meant})
    for key, inner in fields.items():
        yield from _misspelt_keys(data.get(key), inner, key)


@cache
def _fields(kind: Any) -> dict[str, Any]:
    """The type of each field of a Struct, or of an optional one."""
    structs = (it for it in (kind, *get_args(kind)) if hasattr(it, "__struct_fields__"))
    return {it.encode_name: it.type for struct in structs for it in msgspec.structs.fields(struct)}


def _check_nesting(value: object, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth > NESTING:
            raise Refusal("too-deep", most=NESTING)
        for inner in value.values() if isinstance(value, dict) else value:
            _check_nesting(inner, depth + 1)
