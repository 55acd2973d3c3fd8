"""The guided Night: a fixed deal, a scripted rival and a word of advice for every pick.

Nothing is stored. The page carries the learner's own steps, and all else follows from them. The
advice may be ignored: the rival then plays on as best it can, and the advice turns general.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from app.engine import CHANCE, IllegalStep, Playthrough, State, setup_of
from app.engine.setup import NIGHTS_IN_A_WEEK
from app.formats.shipped import house_cards
from app.services.table import Draft, TableView, Viewer, board_view, table_view
from app.services.table.prompt import Prompt

SKIP: Final = "skip"
"""The learner's step that has Nights 2 to 4 played for both seats."""
CHAPTERS: Final = ("Use a Spoil", "Set off a Scheme", "Take a Special Action", "Seize a District")

_YOU: Final = "orange"
_VIEWER: Final = Viewer.of({"orange": "Newcomer", "blue": "The Raven"}, _YOU, [_YOU])

# What chance, the rival and the skipped Nights choose whenever they can, first wish first.
_DEAL: Final = (
    "supremacy orange",
    *("night spires 2", "night alleys 1", "night boneyard 2", "night courtyards 1"),
    *("reveal gemmed-bauble", "reveal wax-seal", "reveal bone-crown"),
    *("reveal shuttered-lantern", "reveal tarnished-mirror"),
)
_RIVAL: Final = (
    *("spoil bone-crown", "spoil shuttered-lantern", "spoil tarnished-mirror"),
    *("play leader alleys", "play ghoul boneyard", "play ghoul spires", "play darkened alleys"),
    "recruit ghoul",
)
_SKIPPED: Final = (
    *("spoil gemmed-bauble", "spoil wax-seal"),
    *("play alchemist spires", "play courtesan courtyards", "recruit masqued"),
)

_SCRIPT: Final = {
    "spoil gemmed-bauble": "Welcome! The stronger side of a District places Markers there, and "
    "Markers win the game. Spoils buy you strength: take the Gemmed Bauble.",
    "play alchemist spires": "Tonight’s Night card puts 2 Markers at stake in The Spires. Play an "
    "Alchemist there: in its home it counts 2.",
    "spoil wax-seal": "The Raven has answered with two Ghouls. Each of you uses two Spoils a "
    "Night. Take the Wax Seal.",
    "play courtesan spires": "Every District has a Scheme, which one kind of Minion sets off. "
    "Play a Courtesan in The Spires.",
    "deploy alchemist spires": "The Wax Seal gave you a Scepter, and now the Scheme runs. Deploy "
    "the Alchemist from your Cohort, which is your hand.",
    "take trinket": "The Scheme also gives an Item. Each unused Item is worth 1 Influence at the "
    "end. Take the Trinket.",
    "use scepter": "The Raven played a Leader: strength 3. A Night ends with one Special Action "
    "each. Use your Scepter.",
    "mark spires b2": "A Scepter places a Marker at once. Choose the middle space of The Spires, "
    "where it has room for neighbours.",
    SKIP: "That was a whole Night, and the next has begun. Districts are seized only after the "
    "fourth, so let us skip ahead.",
    "mark spires a2": "You are stronger in The Spires, so you seize it: 2 Markers. A Marker is "
    "worth 1 Influence, or 2 beside another of yours. Place one beside your first.",
    "mark spires c2": "Now both are worth 2. Place the other on the far side.",
}
_CONFIRM: Final = {
    "play alchemist spires": "The Spoil’s own power followed: you gained a Potion. Nothing is "
    "final until you press Confirm, and Undo takes back a pick.",
    "take trinket": "You lead The Spires by 5 to 1. Confirm.",
    "mark spires b2": "Your first Marker. Confirm.",
    "mark spires c2": "Three joined Markers make 6 Influence. Confirm.",
}
_GENERAL: Final = {
    "spoil": "Take any Spoil. It brings a Minion to a District, and then uses its own power.",
    "bribe": "Your own way is fine. The Spires has 2 Markers at stake, and each lit District "
    "shows what your Minion would do there.",
    "special": "A Night ends with one Special Action each. Recruiting is worth 1 Influence; "
    "deploying or using an Item may win a District.",
    "mark": "A Marker is worth 1 Influence, or 2 beside another of yours.",
    "cull": "Between the Weeks each side of a District keeps two cards, and any Servitors.",
}
_EFFECT: Final = "Powers and Schemes must be carried out, but you choose how. Pick anything lit."
_DONE: Final = (
    "A match is two such Weeks, and the most Influence wins: Markers, unused Items and the cards "
    "in your Cohort all count. You know enough to play."
)


class Lesson(Struct, frozen=True):
    """`stage` is `playing`, `pause` (before SKIP) or `done`. `advised` is the step to point at."""

    view: TableView
    taken: tuple[str, ...]
    seq: int
    stage: str
    chapter: int
    advice: str
    advised: str = ""


def lesson(taken: Sequence[str], draft: Draft) -> Lesson:
    """The page after the learner's confirmed steps and a half-made move. Raises IllegalStep."""
    taken = tuple(taken)
    play, stage = _position(taken)
    seq = len(play.steps)
    if stage == "pause":
        view = _at_rest(play, "One Night down.", "Three more make a Week.")
        return Lesson(view, taken, seq, stage, 3, _SCRIPT[SKIP])
    if stage == "done":
        view = _at_rest(play, "Well played.", "Ready for a real match?")
        return Lesson(view, taken, seq, stage, len(CHAPTERS), _DONE)
    view = table_view(play, _VIEWER, draft)
    chapter = 3 if SKIP in taken else sum(step.startswith("spoil ") for step in taken)
    advice, advised = _advice(taken + draft.steps, play.after_own(draft.steps).state)
    return Lesson(view, taken, seq, stage, chapter, advice, advised)


def _advice(own: tuple[str, ...], state: State) -> tuple[str, str]:
    script = tuple(_SCRIPT)
    on_script = own == script[: len(own)]
    if state.decision.actor != _YOU:
        return (_CONFIRM[own[-1]] if on_script else "Confirm, or Undo to try another way."), ""
    if on_script:
        return _SCRIPT[script[len(own)]], script[len(own)]
    return _GENERAL.get(state.pending[0].do, _EFFECT), ""


def _at_rest(play: Playthrough, lead: str, text: str) -> TableView:
    view = table_view(play, _VIEWER)
    return replace(view, move=None, board=board_view(play, _VIEWER), prompt=Prompt("", lead, text))


@lru_cache(maxsize=64)
def _position(taken: tuple[str, ...]) -> tuple[Playthrough, str]:
    play, stage = _answered(Playthrough.of(setup_of(house_cards(), (), False))), "playing"
    for step in taken:
        if stage == "pause" and step == SKIP:
            play = _skipped(play)
            stage = "playing" if _placing(play.state) else "done"
        elif stage == "playing":
            after = play.after_own([step])
            play, nights = _answered(after), len(play.state.nights)
            if nights > 1 and after.to_act != _YOU:
                stage = "done"
            elif len(play.state.nights) > nights:
                stage = "pause"
        else:
            raise IllegalStep(step, "The guided Night has no such step.")
    return play, stage


def _answered(play: Playthrough) -> Playthrough:
    """Chance and the rival act, until it is the learner's turn or the rival's in a new Night."""
    nights = max(1, len(play.state.nights))
    while play.to_act == CHANCE or (play.to_act != _YOU and len(play.state.nights) <= nights):
        play = _scripted(play)
    return play


def _skipped(play: Playthrough) -> Playthrough:
    while not _placing(play.state) and (play.state.week == 1 or play.to_act == CHANCE):
        play = _scripted(play)
    return play


def _placing(state: State) -> bool:
    """Whether the learner is to place a Marker in the first Week's Seizures."""
    seizing = state.source is not None and state.source.kind in ("seizure", "leader")
    return seizing and state.decision.actor == _YOU and len(state.nights) == NIGHTS_IN_A_WEEK


def _scripted(play: Playthrough) -> Playthrough:
    options = play.state.decision.options
    if options[0].startswith("deal "):
        return play.after([next(option for option in options if option not in play.steps)])
    wishes = {CHANCE: _DEAL, _YOU: _SKIPPED}.get(play.to_act or "", _RIVAL)
    # Failing a wish, leave The Spires alone, so that the learner gets to seize it.
    others = sorted(options, key=lambda option: "spires" in option)
    return play.after([next((wish for wish in wishes if wish in options), others[0])])
