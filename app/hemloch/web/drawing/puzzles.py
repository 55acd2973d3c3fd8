"""A puzzle's table."""

from hemloch.views.puzzles import PuzzleScreen
from hemloch.web.drawing.macros import Pieces, macros_in
from hemloch.web.drawing.table import form, log, look_of
from hemloch.web.http.rendering import templates
from hemloch.wording.language import spoken


def puzzle_table(screen: PuzzleScreen) -> Pieces:
    draw, own = macros_in(spoken()), templates.get_template("puzzles/pieces.html").module
    view, tools = screen.view, str(own.tools(screen.stage, screen.retry))
    return [
        draw.table_head(screen.seq, "", "", ""),
        draw.form_head(screen.address, f"{look_of(view, screen.message)} {screen.stage}"),
        draw.field("taken", ",".join(screen.taken)),
        *form(draw, view, screen.address, tools, screen.message),
        *log(draw, view),
        "</div>",
    ]
