"""What can be picked, and where on the table each pick is drawn."""

from msgspec import Struct
from msgspec.structs import replace

from hemloch.engine import parse
from hemloch.views.table.places import Place
from hemloch.wording.picks import Note, aria_label


class Pick(Struct, frozen=True, gc=False, cache_hash=True):
    """A button. It sends `value` as the form's `field`: `steps`, `hold` or `show`."""

    field: str
    value: str
    label: str
    badge: str = ""
    notes: tuple[Note, ...] = ()
    advised: bool = False

    @property
    def aria_label(self) -> str:
        return aria_label(self.label, self.notes)


class PickCard(Struct, frozen=True, gc=False):
    """A pick drawn as a card of its own. `kind` is a Minion, an Item, an action or a tool."""

    kind: str
    title: str
    pick: Pick
    held: bool
    notes: tuple[Note, ...] = ()


class Choices(Struct, frozen=True):
    """What can be picked now. Each pick is either `lit` on the board, in the `tray` or in the
    `menu`.

    `do` is what is asked for. `held` is the first of a step's two picks, and `can_release` says
    that Undo would let go of it. `notes` belong to no one pick, and go beside the prompt.
    """

    do: str
    lit: dict[Place, Pick]
    held: str = ""
    held_place: Place = ()
    tray: tuple[PickCard, ...] = ()
    menu: tuple[PickCard, ...] = ()
    can_release: bool = False
    notes: tuple[Note, ...] = ()


def with_advice(choices: Choices, step: str) -> Choices:
    """Marks the pick that takes the step, or if there is none yet, the one for its first pick."""
    picks = [*choices.lit.values(), *[it.pick for it in choices.tray + choices.menu]]
    value = step if any(it.value == step for it in picks) else parse(step).stem

    def marked(pick: Pick) -> Pick:
        return replace(pick, advised=pick.value == value)

    return replace(
        choices,
        lit={place: marked(pick) for place, pick in choices.lit.items()},
        tray=tuple([replace(it, pick=marked(it.pick)) for it in choices.tray]),
        menu=tuple([replace(it, pick=marked(it.pick)) for it in choices.menu]),
    )
