"""A position under study: one of a record, or of a line that branches from it."""

from collections.abc import Callable, Sequence
from typing import Final

from msgspec import Struct

from hemloch.engine import CHANCE, BadStep, Playthrough
from hemloch.engine.chance import draw
from hemloch.engine.events import is_nightfall
from hemloch.formats.records import Record
from hemloch.model.guards import require_position
from hemloch.model.refusal import Refusal

LONGEST_LINE: Final = 400
REAL: Final = "real"
AFRESH: Final = "afresh"


class Study(Struct, frozen=True):
    """`path` is the first `branch` steps of `record` and then the line; with no line, `record`.

    `play` is the part of the path that is shown. In a `running` match a line ends at chance.
    """

    record: Record
    running: bool
    path: Record
    branch: int
    play: Playthrough

    @property
    def at(self) -> int:
        return len(self.play.steps)

    @property
    def line(self) -> tuple[str, ...]:
        return self.path.play.steps[self.branch :]

    @property
    def has_tried_a_move(self) -> bool:
        """Whether the line, as far as it is shown, has a whole move."""
        return len({*self.play.actors[self.branch :], self.play.to_act}) > 1

    def real_card(self, play: Playthrough) -> str:
        """The step that chance took in the record on the same Night, if it can take it again."""
        real, nights = self.record.play, 0
        for step, actor, events in zip(real.steps, real.actors, real.events, strict=True):
            same_night = nights == len(play.state.nights)
            if actor == CHANCE and same_night and step in play.state.decision.options:
                return step
            nights += sum(map(is_nightfall, events))
        return ""

    def after(self, picked: Sequence[str], randbelow: Callable[[int], int]) -> "Study":
        """Chance follows a seat's pick with the real cards. Its own may be REAL or AFRESH."""
        drawn = self.play.to_act == CHANCE and picked[0] in (REAL, AFRESH) and not self.running
        play = _extended(self.play, picked[drawn:], self.running)
        while play.to_act == CHANCE and not self.running and (drawn or self.play.to_act != CHANCE):
            real = "" if picked[0] == AFRESH else self.real_card(play)
            play = play.after([real or draw(play.state.decision, randbelow)])
        # Following the line keeps the rest of it.
        follows = self.line and self.path.play.steps[: len(play.steps)] == play.steps
        branch = min(self.at, self.branch)
        line = (self.path.play if follows else play).steps[branch:]
        return study_of(self.record, self.running, len(play.steps), branch, line)


def study_of(
    record: Record, running: bool, at: int | None, branch: int = 0, line: Sequence[str] = ()
) -> Study:
    """`at` is None for the end. Steps that the line shares with the record are the record's."""
    if len(line) > LONGEST_LINE:
        raise Refusal("illegal-step/long-line", most=LONGEST_LINE)
    steps = record.play.steps
    tried = _extended(require_position(record.play, branch), line, running) if line else record.play
    pairs = enumerate(zip(tried.steps, (*steps, ""), strict=False))
    parted = [count for count, (one, other) in pairs if one != other]
    path = Record(tried, names=record.names) if parted else record
    shown = require_position(path.play, len(tried.steps) if at is None else at)
    return Study(record, running, path, parted[0] if parted else len(steps), shown)


def _extended(play: Playthrough, steps: Sequence[str], running: bool) -> Playthrough:
    last, taken = play, []
    for step in steps:
        # This comes first, since the reason for refusing a card could name a secret Agenda.
        if running and last.to_act == CHANCE:
            raise Refusal("illegal-step/past-chance")
        try:
            taken.append(last := last.single_step(step))
        except BadStep as bad:
            raise Refusal("illegal-step/line", number=len(taken) + 1, fault=bad.fault) from None
    return play.extended_by(taken)
