"""What the rulebook leaves to its base game, and how its open points are read."""

from typing import Final

from hemloch.companions.values import Ruling

LEFT_TO_PLAYERS: Final = (
    "The map: Random Locations, shortest paths, and who is in which Space.",
    "Each Hero’s Spirit, Cunning, Combat and keywords, and the dice that cards add or take away.",
    "Each Town Elder’s Honor, Spirit, Resolve Tokens and revealed Little Secrets.",
    "The faces of Mystery, Lair and Location cards, and the costs on the Shadow Track.",
    "Investigation, Heroes’ Wounds and the Shadow Track, which stay on the table.",
    "The rest of a Showdown, Escapes, KOs and healing, and any change to the Witch’s values.",
)

RULINGS: Final = (
    Ruling(
        "How far the Advanced abilities reach",
        "Everything from that heading to the minions is Advanced: Spectre, Witch’s Lair, "
        "Hypocrisy Revealed, Clues, The Guilty Shall Pay and Solomon. A Basic game has Revenge "
        "and the Basic minion chart.",
    ),
    Ruling(
        "The least Combat is 0",
        "The rulebook sets no minimum, so Clues can leave the Witch with no dice, but never "
        "fewer. The same goes for a Hero’s dice.",
    ),
    Ruling(
        "Spectres’ extra cards stack",
        "Each Shadow Spectre on the board when a Mystery Phase starts adds one card. One that "
        "rises during the phase first counts in the next.",
    ),
    Ruling(
        "No second transformation",
        "An Elder who became a Spectre is out of the game and gains no more markers. An Elder "
        "who died some other way still gains them, still spends Resolve Tokens, and can become "
        "a Spectre once.",
    ),
    Ruling(
        "One roll judges every Elder",
        "The Guilty Shall Pay is a single D6. In a cooperative game it is a second roll, after "
        "the one that triggers it.",
    ),
    Ruling(
        "Who takes part in a Showdown",
        "Only living Elders, and only their revealed Little Secrets count. Other Heroes join "
        "only in a cooperative game. A KO’d Hero drops out.",
    ),
    Ruling(
        "The Witch’s attack",
        "It is no Showdown, so Revenge and Spectre count, and Witch’s Lair, Hypocrisy Revealed "
        "and Clues do not. Every Hero in the space fights a round of their own.",
    ),
    Ruling(
        "A Fight Round",
        "Each point of Combat, or of Spirit against Ghost Soldiers and Spectres, is one die. Both "
        "sides roll, even if one falls. Each Hit on a minion, or on the Witch in a Showdown, is a "
        "Wound, and it stays until you change it.",
    ),
    Ruling(
        "Living Trees",
        "Their own dice hit only on a 6, for 2 Hits; a Hero hits them on a 5 or 6 as usual. The "
        "second marker is a minion of its own, and brings no third.",
    ),
    Ruling(
        "One Lair card a turn",
        "Starting a Showdown counts as playing one. A Hero holds one card, whose face stays off "
        "this shared page. The limit lifts when the Hero starts a turn or a Mystery Phase starts.",
    ),
    Ruling(
        "Solomon’s test",
        "It rolls a die for each point of Cunning, and one 5 or 6 passes. A Hero where he ends "
        "his move tests. If he is already at the Location drawn, nobody does.",
    ),
    Ruling(
        "Solomon’s chart",
        "Strange and Holy cancel out. On a 6, a Hero with no Lair card still draws one. On a 7, "
        "the Hero chooses before rolling, and the Clue costs nothing.",
    ),
)
