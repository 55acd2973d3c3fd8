"""The strategy page: each rule of thumb with its position."""

from msgspec import Struct

from hemloch.engine import BySeat
from hemloch.formats.packed import pack
from hemloch.formats.records import Record
from hemloch.formats.strategy import shipped_examples
from hemloch.views.table.board import BoardView, board_view
from hemloch.wording.language import cached_in_language
from hemloch.wording.strategy import RuleText, rule_text
from hemloch.wording.viewer import Viewer


class RuleView(Struct, frozen=True):
    """`address` opens the position on the study page."""

    id: str
    text: RuleText
    board: BoardView
    address: str


@cached_in_language
def rules_of_thumb() -> tuple[RuleView, ...]:
    viewer, rules = Viewer.of(BySeat("", ""), "orange", ["orange"]), []
    for example in shipped_examples():
        play = example.play()
        address = f"/replay/{pack(Record(play))}?at={len(play.steps)}"
        board = board_view(play, viewer)
        rules.append(RuleView(example.rule, rule_text(example.rule), board, address))
    return tuple(rules)


def rule_at(replay_address: str) -> RuleView | None:
    """The rule whose position that replay holds."""
    found = (it for it in rules_of_thumb() if it.address.startswith(f"{replay_address}?"))
    return next(found, None)
