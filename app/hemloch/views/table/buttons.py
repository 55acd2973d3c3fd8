"""What can be picked, and where on the table each pick is drawn."""

from msgspec import Struct

from hemloch.views.table.places import Place
from hemloch.wording.picks import Note, read_aloud


class Pick(Struct, frozen=True, gc=False, cache_hash=True):
    """A button. It sends `value` as the form's `field`: `steps`, `hold` or `show`."""

    field: str
    value: str
    label: str
    badge: str = ""
    notes: tuple[Note, ...] = ()

    @property
    def spoken(self) -> str:
        return read_aloud(self.label, self.notes)


class PickCard(Struct, frozen=True, gc=False):
    """A pick drawn as a card of its own. `kind` is a Minion, an Item, an action or a tool."""

    kind: str
    title: str
    pick: Pick
    held: bool
    notes: tuple[Note, ...] = ()


class Choices(Struct, frozen=True):
    """Each pick is in one place: `lit` on the board, the `tray`, or the `menu`.

    `do` is what is asked for. `holding` is where the `held` pick lies, and `narrowed` says that the
    player could let go of it. `notes` have no place of their own, and go beside the prompt.
    """

    do: str
    lit: dict[Place, Pick]
    held: str = ""
    holding: Place = ()
    tray: tuple[PickCard, ...] = ()
    menu: tuple[PickCard, ...] = ()
    narrowed: bool = False
    notes: tuple[Note, ...] = ()
