"""The guided Night's table."""

from hemloch.engine import parse
from hemloch.views.guided import Lesson
from hemloch.web.drawing.macros import Pieces, macros_in
from hemloch.web.drawing.table import form, log, look_of
from hemloch.web.http.rendering import templates
from hemloch.wording.guided import chapters
from hemloch.wording.language import spoken


def guided(lesson: Lesson) -> Pieces:
    draw, own = macros_in(spoken()), templates.get_template("learn/pieces.html").module
    pieces = form(draw, lesson.view, "/learn", str(own.tools(lesson.stage)), lesson.advice)
    # A step is picked whole, or else by its first part and then whole.
    whole = f'name="steps" value="{lesson.advised}"'
    first = f'name="hold" value="{parse(lesson.advised).stem}"'
    advised = whole if any(whole in piece for piece in pieces) else first
    return [
        draw.table_head(lesson.seq, "", "", ""),
        draw.form_head("/learn", look_of(lesson.view, lesson.advice)),
        draw.field("taken", ",".join(lesson.taken)),
        *[piece.replace(advised, f"{advised} data-advised") for piece in pieces],
        *log(draw, lesson.view),
        str(own.progress(chapters(), lesson.chapter, lesson.learnt)),
        "</div>",
    ]
