"""What the companion keeps of a game of Seekers of a Hidden Light."""

from typing import Final, Literal, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from hemloch.companions.sums import Sum, add_up
from hemloch.companions.values import find, updated

Terrain: TypeAlias = Literal[
    "desert", "plain", "forest", "wild", "water", "swamp", "hill", "mountain"
]
Colour: TypeAlias = Literal["black", "blue", "green", "red", "yellow"]
QuestKind: TypeAlias = Literal["gatherer", "harvester", "hunter", "seeker"]
WellKind: TypeAlias = Literal["light", "dark", "sun", "dead", "out"]

TERRAINS: Final[tuple[Terrain, ...]] = get_args(Terrain)
COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
QUEST_KINDS: Final[tuple[QuestKind, ...]] = get_args(QuestKind)
CARDS_IN_A_LUX_TROVE: Final = 12


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    spent: Literal["removed", "returned"]


class Quest(Struct, frozen=True):
    """`bonus` is the quest token's place; `power` counts the power tokens that replace it."""

    kind: QuestKind
    item: str
    terrain: Terrain | None
    creature: str
    colour: Colour | None
    target: int
    lux: int
    shards: int
    plus_power: bool
    potions: int
    bonus: int = 0
    power: int | None = None

    @property
    def fulfilled(self) -> bool:
        return self.power is not None

    @property
    def goal(self) -> str:
        if self.kind == "gatherer":
            return f"search {self.terrain} terrain"
        ability = f" with a {self.colour} ability" if self.colour else ""
        place = f" in {self.terrain} terrain" if self.terrain else ""
        return f"kill any {self.creature}{ability}{place}"


class Rune(Struct, frozen=True):
    name: str
    item: str


class Bait(Struct, frozen=True):
    type: int
    terrain: Terrain

    def __str__(self) -> str:
        return f"Type {self.type} {self.terrain} bait"


class Encounter(Struct, frozen=True):
    """A creature type roll that bait may still shift."""

    terrain: Terrain
    face: int
    reach: int

    @property
    def faces(self) -> range:
        return range(max(1, self.face - self.reach), min(6, self.face + self.reach) + 1)


class Avatar(Struct, frozen=True):
    name: str
    quest: Quest | None = None
    potion: str | None = None
    coloured_potions: int = 0
    rune: Rune | None = None
    bait: Bait | None = None
    encounter: Encounter | None = None


class Well(Struct, frozen=True):
    name: str
    kind: WellKind


class Gate(Struct, frozen=True):
    name: str
    seals: int


class State(Struct, frozen=True):
    setup: Setup
    avatars: tuple[Avatar, ...] = ()
    solux: int = 0
    potions_in_trove: int = CARDS_IN_A_LUX_TROVE
    runes_in_trove: int = CARDS_IN_A_LUX_TROVE
    wells: tuple[Well, ...] = ()
    wells_to_win: int | None = None
    gates: tuple[Gate, ...] = ()

    def avatar(self, name: str) -> Avatar:
        return find(self.avatars, name, "avatar")

    def with_avatar(self, avatar: Avatar, **changes: object) -> "State":
        return replace(self, avatars=updated(self.avatars, replace(avatar, **changes)))

    @property
    def light(self) -> Sum:
        """The count toward an avatar victory."""
        kinds = [well.kind for well in self.wells]
        suns = kinds.count("sun")
        return add_up((kinds.count("light"), "Light Wells"), (2 * suns, f"Sun Wells, {suns} × 2"))

    @property
    def won(self) -> bool:
        return self.wells_to_win is not None and self.light.total >= self.wells_to_win
