"""Fits a face on a card. Lengths are in mm, and mirror static/css/printed-card.css."""

from typing import Final, NamedTuple

from hemloch.views.printing.faces import Paragraph, PrintedFace
from hemloch.views.printing.lines import wrap
from hemloch.wording import printing

_POINT: Final = 25.4 / 72
_WIDTH: Final = 52.5
_HEIGHT: Final = 72.5
"""Inside the frame, less the label, the rule under the name and a little for rounding."""
_NAME_LEADING: Final = 1.05
_TEXT_LEADING: Final = 1.15
_GAP_EM: Final = 0.35
_ICON_EM: Final = 1.4
_INDENT_EM: Final = 1.8
_AROUND_GRID: Final = 1.5
_LARGEST_SPACE: Final = 12
_SMALLEST_PICTURE: Final = 12
_NAME_POINTS: Final = (17, 14, 11, 9)


class _Size(NamedTuple):
    """The text's type and the name's largest, in points; then the least that they must leave for
    a picture, or for each of a grid's spaces."""

    text: int
    name: int
    picture: int
    space: int


_SIZES: Final = (
    _Size(10, 17, 24, 10),
    _Size(9, 17, 16, 9),
    _Size(8, 14, 12, 8),
    _Size(7, 11, 0, 8),
    _Size(6, 9, 0, 8),
)
_CONTINUED: Final = _SIZES[-2]
"""A text that needs a second card anyway is not set in the smallest type."""


class PrintedCard(NamedTuple):
    """`space` is the side of a Marker's space. `pictured` says that the picture has room."""

    face: PrintedFace
    name_points: int
    text_points: int
    space: int
    pictured: bool


def fit(face: PrintedFace) -> list[PrintedCard]:
    """One card, in the largest type that fits; or several, if even the smallest does not."""
    for size in _SIZES:
        if _spare(face, size) >= 0:
            return [_card(face, size)]
    parts = _split(face)
    return [
        _card(part._replace(label=printing.part_label(face.label, at, len(parts))), _CONTINUED)
        for at, part in enumerate(parts, 1)
    ]


def _split(face: PrintedFace) -> list[PrintedFace]:
    """Only the last paragraph can be long enough to need it."""
    em = _CONTINUED.text * _POINT
    lines = wrap(face.paragraphs[-1].text, _WIDTH / em)
    part, parts = face._replace(paragraphs=face.paragraphs[:-1]), []
    while lines:
        count = max(0, int((_spare(part, _CONTINUED) / em - _GAP_EM) / _TEXT_LEADING))
        text, lines = "".join(lines[:count]), lines[count:]
        parts.append(part._replace(paragraphs=(*part.paragraphs, Paragraph(text))))
        part = PrintedFace(face.label, face.name, face.hue, ())
    return parts


def _card(face: PrintedFace, size: _Size) -> PrintedCard:
    room, space = _room(face, size), 0
    if face.grid:
        down = (room - _AROUND_GRID) / len(face.grid)
        across = (_WIDTH - _AROUND_GRID) / len(face.grid[0])
        space = int(min(_LARGEST_SPACE, down, across))
    pictured = bool(face.grid) or (not face.is_sequel and room >= _SMALLEST_PICTURE)
    return PrintedCard(face, _name_points(face.name, size), size.text, space, pictured)


def _spare(face: PrintedFace, size: _Size) -> float:
    least = len(face.grid) * size.space + _AROUND_GRID if face.grid else size.picture
    return _room(face, size) - least


def _room(face: PrintedFace, size: _Size) -> float:
    """The height that the words leave."""
    name_em = _name_points(face.name, size) * _POINT
    name = len(wrap(face.name, _WIDTH / name_em)) * name_em * _NAME_LEADING
    return _HEIGHT - name - sum(_height(it, size.text * _POINT) for it in face.paragraphs)


def _height(paragraph: Paragraph, em: float) -> float:
    indent, least = (_INDENT_EM, _ICON_EM) if paragraph.icon else (0, 0)
    lines = len(wrap(paragraph.text, _WIDTH / em - indent))
    return (max(least, lines * _TEXT_LEADING) + _GAP_EM) * em


def _name_points(name: str, size: _Size) -> int:
    """The largest at which it takes two lines at most."""
    allowed = (it for it in _NAME_POINTS if it <= size.name)
    fitting = (it for it in allowed if len(wrap(name, _WIDTH / (it * _POINT))) <= 2)
    return next(fitting, _NAME_POINTS[-1])
