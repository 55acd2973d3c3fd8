"""What the rulebook leaves to its base game, and how its open points are read."""

from typing import Final

from hemloch.companions.values import Ruling

LEFT_TO_PLAYERS: Final = (
    "Luck Rolls, what soulshards add to them, and the target for provoking an encounter.",
    "The d★ die: roll it at the table, and enter the total where one is asked for.",
    "The faces of quest cards, and of every Lux card but Purity and Shielding.",
    "The creature table of every terrain but the desert.",
    "The map and the turn: who is on a Mystic’s hex, who is in a band, who has an action left.",
    "Soulshards, life tokens and Radiance Tokens, which stay on the table.",
    "How many Light Wells win the game, and when a Gate Seal is placed or removed.",
)

RULINGS: Final = (
    Ruling(
        "Every Luck Roll must exceed its target",
        "The rulebook says so of quests. Harvesting bait and provoking are read the same way, "
        "so bait takes a 4 or more.",
    ),
    Ruling(
        "Only a real attempt moves the quest token",
        "A search or a kill that does not match the quest is refused, and earns no +1.",
    ),
    Ruling(
        "A Seeker’s colour",
        "The five colours are equally likely. A creature matches if any of its abilities has "
        "that colour.",
    ),
    Ruling(
        "A fulfilled quest still binds",
        "Until it is turned in, its avatar can take no other, and dropping it costs what "
        "dropping any quest costs.",
    ),
    Ruling(
        "Quest rewards are read from the card",
        "The rulebook’s figures for a Harvester and a Hunter quest are offered, not enforced. "
        "A Gatherer’s one power token counts if its card adds power. A card that is turned in "
        "can be drawn again.",
    ),
    Ruling(
        "Potions beyond the limit",
        "An avatar carries two coloured potions at most, with or without a Lux Potion. "
        "The rest of a reward is shared with the band or given up.",
    ),
    Ruling(
        "A full hand gets nothing new",
        "An avatar with a Lux Potion, an inscribed item or bait must part with it before getting "
        "another. Two avatars may swap Lux Potions. Bait may be discarded at any time.",
    ),
    Ruling(
        "Lost runes",
        "A nullified rune counts as lost, and so does one whose item stays behind in a Return "
        "to Light. The choice to remove or return covers potions and runes alike.",
    ),
    Ruling(
        "Shielding covers an abandoned quest",
        "Those drains are drains like any other. The rune never takes them below 0.",
    ),
    Ruling(
        "Bait’s points are split before the Luck Roll",
        "Only the direction and size of the shift wait for the creature type roll. That roll is "
        "a D6 in every terrain, as in the desert, and a shift stops at 1 and at 6.",
    ),
    Ruling(
        "Seeking bait costs a d★ either way",
        "The smaller harvest of soulshards stands even if the Luck Roll fails.",
    ),
    Ruling(
        "Purity needs a Light or a Dark Well",
        "Nothing else can take it. A Sun Well that Xulthûl degraded is a Light Well again, and "
        "can. A Well that has gone out counts for nothing.",
    ),
    Ruling(
        "Cards run out, tokens do not",
        "There are 8 quests of each kind, 12 Lux Potions and 12 Lux Runes. "
        "No token’s supply limits play.",
    ),
)
