"""The guided Night: a fixed deal, a scripted rival and a word of advice for every pick.

Nothing is stored. The page carries the learner's own steps, and all else follows from them. The
advice may be ignored: the rival then plays on as best it can, and the advice turns general.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import CHANCE, BadStep, Playthrough, State, parse, setup_of
from hemloch.engine.events import SchemeTriggered, StepTaken
from hemloch.engine.faults import StepFault
from hemloch.engine.setup import NIGHTS_IN_A_WEEK
from hemloch.formats.shipped import DEFAULT_SET, NEWEST_SET, shipped_cards
from hemloch.views.table.board import board_view
from hemloch.views.table.form import FormView, Position, form_view
from hemloch.views.table.regions import Region
from hemloch.views.table.table import Draft, TableBuilder, TableView, table_view
from hemloch.wording import guided as words
from hemloch.wording.viewer import Viewer

SKIP: Final = "skip"
"""The learner's step that has Nights 2 to 4 played for both seats."""

_YOU: Final = "orange"

# What chance, the rival and the skipped Nights choose whenever they can, in order of preference.
_DEAL: Final = (
    "supremacy orange",
    *("reveal gemmed-bauble", "reveal wax-seal", "reveal bone-crown"),
    *("reveal shuttered-lantern", "reveal tarnished-mirror"),
)
# In their order. Each seat seizes two Districts, and the learner's are worth more.
_NIGHTS: Final = ("night spires 2", "night courtyards 1", "night alleys 1", "night boneyard 1")
_RIVAL: Final = (
    *("spoil bone-crown", "spoil shuttered-lantern", "spoil tarnished-mirror"),
    *("play leader alleys", "play ghoul boneyard", "play ghoul spires", "play darkened alleys"),
    "recruit ghoul",
)
_SKIPPED: Final = (
    *("spoil gemmed-bauble", "spoil wax-seal"),
    *("play alchemist spires", "play courtesan courtyards", "recruit masqued"),
)


class Lesson(Struct, frozen=True):
    """`stage` is `playing`, `pause` (before SKIP) or `done`. `advised` is the step to point at.

    `learnt` says for each chapter whether the learner has done it.
    """

    view: TableView
    taken: tuple[str, ...]
    seq: int
    stage: str
    chapter: int
    learnt: tuple[bool, ...]
    advice: str
    advised: str = ""


class GuidedToolsRegion(Region, frozen=True):
    stage: str


class ChaptersRegion(Region, frozen=True):
    titles: tuple[str, ...]
    current: int
    learnt: tuple[bool, ...]


def lesson(taken: Sequence[str], draft: Draft) -> Lesson:
    """The page after the learner's confirmed steps and a half-made move. Raises BadStep."""
    try:
        return _lesson(NEWEST_SET, tuple(taken), draft)
    except BadStep as bad:
        # A bookmarked address may hold steps that were played with the first house set.
        try:
            return _lesson(DEFAULT_SET, tuple(taken), draft)
        except BadStep:
            raise bad from None


def _lesson(cards: str, taken: tuple[str, ...], draft: Draft) -> Lesson:
    play, stage = _position(cards, taken)
    seq, viewer = len(play.steps), Viewer.of(words.names(), _YOU, [_YOU])
    learnt = _chapters_done(cards, taken)
    if stage != "playing":
        prompt, advice = words.break_text(stage == "done", learnt)
        board = board_view(play, viewer)
        view = replace(table_view(play, viewer), move=None, board=board, prompt=prompt)
        return Lesson(view, taken, seq, stage, 4 if stage == "done" else 3, learnt, advice)
    chapter = 3 if SKIP in taken else sum(parse(step).verb == "spoil" for step in taken)
    advice, advised = _advice(taken + draft.steps, play.after_move(draft.steps), seq)
    view = TableBuilder(play, viewer).view(draft, advised)
    return Lesson(view, taken, seq, stage, chapter, learnt, advice, advised)


def lesson_form(shown: Lesson) -> FormView:
    fields, tools = (
        (("taken", ",".join(shown.taken)),),
        GuidedToolsRegion("page-tools", shown.stage),
    )
    chapters = ChaptersRegion("chapters", tuple(words.chapters()), shown.chapter, shown.learnt)
    position, stage = Position(shown.seq), "advising" if shown.advised else ""
    return form_view(
        shown.view, position, "/learn", "/learn", fields, tools, shown.advice, stage, (chapters,)
    )


def _chapters_done(cards: str, taken: tuple[str, ...]) -> tuple[bool, ...]:
    """A Spoil, a Scheme and a Special Action in the first Night, and Markers in the Seizure."""
    night = taken[: taken.index(SKIP)] if SKIP in taken else taken
    events = [it for happened in _position(cards, night)[0].events for it in happened]
    own = [it for it in events if isinstance(it, StepTaken) and it.actor == _YOU and not it.source]
    return (
        any(it.step.verb == "spoil" for it in own),
        any(isinstance(it, SchemeTriggered) and it.seat == _YOU for it in events),
        any(it.step.verb != "spoil" for it in own),
        any(parse(step).verb == "mark" for step in taken[len(night) + 1 :]),
    )


def _advice(own: tuple[str, ...], drafted: Playthrough, seq: int) -> tuple[str, str]:
    script, state = tuple(words.SCRIPT), drafted.state
    on_script = own == script[: len(own)]
    if state.decision.actor != _YOU:
        schemed = any(isinstance(it, SchemeTriggered) for it in chain(*drafted.events[seq:]))
        return words.confirmation(own[-1] if on_script else "", schemed), ""
    advised = script[len(own)] if on_script else ""
    return words.advice(advised, state.task.do, state.source.kind if state.source else ""), advised


@lru_cache(maxsize=64)
def _position(cards: str, taken: tuple[str, ...]) -> tuple[Playthrough, str]:
    play, stage = _play_rival_and_chance(Playthrough.of(setup_of(shipped_cards(cards)))), "playing"
    for step in taken:
        if stage == "pause" and step == SKIP:
            play = _skip_nights(play)
            stage = "playing" if _is_placing(play.state) else "done"
        elif stage == "playing":
            after = play.after_move([step])
            play, nights = _play_rival_and_chance(after), len(play.state.nights)
            if nights > 1 and after.to_act != _YOU:
                stage = "done"
            elif len(play.state.nights) > nights:
                stage = "pause"
        else:
            raise BadStep(step, StepFault("not-guided"))
    return play, stage


def _play_rival_and_chance(play: Playthrough) -> Playthrough:
    """Chance and the rival act, until it is the learner's turn or the rival's in a new Night."""
    nights = max(1, len(play.state.nights))
    while play.to_act == CHANCE or (play.to_act != _YOU and len(play.state.nights) <= nights):
        play = _take_scripted_step(play)
    return play


def _skip_nights(play: Playthrough) -> Playthrough:
    while not _is_placing(play.state) and (play.state.week == 1 or play.to_act == CHANCE):
        play = _take_scripted_step(play)
    return play


def _is_placing(state: State) -> bool:
    """Whether the learner is to place a Marker in the first Week's Seizures."""
    last_night = len(state.nights) == NIGHTS_IN_A_WEEK
    return state.in_seizure and state.decision.actor == _YOU and last_night


def _take_scripted_step(play: Playthrough) -> Playthrough:
    options = play.state.decision.options
    if play.state.task.do == "deal":
        return play.after([next(option for option in options if option not in play.steps)])
    deal = _DEAL + _NIGHTS[len(play.state.nights) :]
    preferred = {CHANCE: deal, _YOU: _SKIPPED}.get(play.to_act or "", _RIVAL)
    # Otherwise leave The Spires alone, so that the learner gets to seize it.
    others = sorted(options, key=lambda option: "spires" in option)
    return play.after([next((step for step in preferred if step in options), others[0])])
