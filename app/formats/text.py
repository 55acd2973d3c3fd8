"""From a file's bytes to plain data, within bounds, for both readers."""

import codecs
import io
import json
import re
import tomllib
from typing import Final

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# tomllib's time and memory grow with the square of a dotted key's length.
_LONG_KEY: Final = re.compile(
    r"""(?:\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}"""
)
_TOML_PLACE: Final = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.S)
_TOO_DEEP: Final = "the file is nested too deeply"
_TOO_MANY_DIGITS: Final = "the file has a number with thousands of digits"
# Each is tried on a line from the place where its parser stopped.
_HINTS: Final = (
    (re.compile(r"[“”„‘’«»]"), 'use straight quotes ("), not curly ones'),
    (re.compile("```"), "leave out the lines of backticks"),
    (re.compile(r"(?i)(true|false)\b"), "write true or false in lower case"),
    (re.compile(r"[^\S \t]"), "that is a special space; type an ordinary one"),
    (re.compile(r"[^\W\d][\w -]*+($|[,\]}#])"), "words go in double quotes"),
)


class Unreadable(ValueError):
    """The file is not TOML or JSON of a size that we read."""


def printable(text: str) -> str:
    """Someone's text, made safe to put in a message on a terminal, a log or a page."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, most: int = 60) -> str:
    return f'"{printable(text[:most])}{"…" if len(text) > most else ""}"'


def text_of(raw: bytes | str, limit: int) -> str:
    """UTF-8, or what a byte order mark says, with any kind of line ending."""
    if len(raw) > limit:
        raise Unreadable(f"the file is too large: the limit is {limit // 1024} KB")
    if isinstance(raw, bytes):
        encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "utf-8")
        try:
            raw = raw.decode(encoding)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise Unreadable(
                f"line {line}: this is not {encoding.upper()} text; save the file as UTF-8"
            ) from None
    if "\0" in raw:
        raise Unreadable("the file has NUL bytes, so it is not UTF-8 text; save it as UTF-8")
    text = io.StringIO(raw.removeprefix("\ufeff"), newline=None).read()
    if not text.strip():
        raise Unreadable("the file is empty")
    return text


def from_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at")
        raise _syntax(text, "JSON", reason, error.lineno, error.colno) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except Unreadable:
        raise
    except ValueError:
        raise Unreadable(_TOO_MANY_DIGITS) from None


def from_toml(text: str) -> object:
    if _LONG_KEY.search(text):
        raise Unreadable(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14 the place is only in the message.
        place = _TOML_PLACE.fullmatch(str(error))
        reason, line, column = place.groups() if place else (str(error), None, None)
        if line is None:
            reason, line = f"{reason} at the end of the file", text.rstrip().count("\n") + 1
        raise _syntax(text, "TOML", reason, int(line), int(column or 0)) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable(_TOO_MANY_DIGITS) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Unreadable(f"the key {quoted(key)} is given twice in one object")
        found[key] = value
    return found


def _syntax(text: str, language: str, reason: str, line: int, column: int) -> Unreadable:
    source = text.split("\n")[line - 1]
    rest = source[column - 1 : column + 80] if column else ""
    reason = printable(reason[:1].lower() + reason[1:120])
    hint = next((hint for pattern, hint in _HINTS if pattern.match(rest)), None)
    excerpt = source[max(0, column - 40) :].strip()
    near = f" near {quoted(excerpt)}" if excerpt else ""
    place = f"line {line}, column {column}" if column else f"line {line}"
    advice = f"; {hint}" if hint else ""
    return Unreadable(f"{place}: not valid {language}{near}: {reason}{advice}")
