"""The strategy page's rules of thumb. They describe the positions of `formats/strategy.jsonl`."""

from typing import Final, NamedTuple

from hemloch.wording.language import N_, _


class RuleText(NamedTuple):
    title: str
    why: str
    question: str
    answer: str


_RULES: Final = {
    "leaders": RuleText(
        N_("Play a Leader where Markers are at stake"),
        N_(
            "A Leader counts 3, and earns you a Marker at each Seizure of its District, even one "
            "that you lose."
        ),
        N_("Two Spoils offer a Leader. Do you want one, and which?"),
        N_(
            "Take the Shuttered Lantern, and play the Leader in The Alley Mazes. You are already "
            "ahead there, but the Leader earns a Marker of its own. The Boneyard has nothing at "
            "stake yet."
        ),
    ),
    "toppling": RuleText(
        N_("Topple the rival’s Leaders"),
        N_(
            "One discard takes away 3 strength and the Leader’s Markers. The Bitter Chalice can do "
            "it anywhere. In The Boneyard so can an Alchemist, by setting off the Scheme."
        ),
        N_("Blue holds The Boneyard by 6 to 0. Is it worth going there?"),
        N_(
            "Yes. Take the Gemmed Bauble, play the Alchemist in The Boneyard, and discard the "
            "Leader. That District is seized twice this Week, so the Leader would have earned 2 "
            "Markers."
        ),
    ),
    "close_districts": RuleText(
        N_("Fight where it is close"),
        N_(
            "A lead of 1 places as many Markers as a lead of 10. Send your Minions where neither "
            "side leads by more than 2."
        ),
        N_("This is your last Spoil of the Week. Where does its Minion go?"),
        N_(
            "To The Alley Mazes. They stand at 4 to 4 with 2 Markers at stake, so any Minion takes "
            "the lead. A Courtesan counts 2 in The Courtyards, but would still leave you behind "
            "there."
        ),
    ),
    "items": RuleText(
        N_("Take the Spoil that brings an Item"),
        N_(
            "An unused Item is worth 1 Influence, and whoever has more Items gets 1 on top. Until "
            "the end, each is also a threat."
        ),
        N_("Either Spoil can clear Blue out of The Boneyard. Which do you take?"),
        N_(
            "The Gemmed Bauble. Its Alchemist sets off the Scheme of The Boneyard, which discards "
            "Blue’s card just as the Bitter Chalice would. And you gain a Potion."
        ),
    ),
    "paying_schemes": RuleText(
        N_("Pick up the free point in The Courtyards"),
        N_(
            "A Darkened in The Courtyards sets off a Scheme that gives you a Supporting Marker. "
            "That is 1 Influence which nobody can take away."
        ),
        N_("The Boneyard is lost, and The Alley Mazes are safe. What is left to gain?"),
        N_(
            "Take the Grave Bell, and play the Darkened in The Courtyards. A Ghoul would be just "
            "as strong there, but would not bring the Supporting Marker."
        ),
    ),
    "last_potions": RuleText(
        N_("End a Week with a Potion"),
        N_(
            "Your last Special Action of a Week comes just before the Seizures. Use a Potion then, "
            "if its discard turns a District or topples a Leader, and so swings 2 Markers or more."
        ),
        N_(
            "Recruiting would gain 1 Influence, and a Potion would cost 2. What is your Special "
            "Action?"
        ),
        N_(
            "Use a Potion on the Masqued in The Spires. That turns 5 to 6 into 5 to 4, with 2 "
            "Markers at stake."
        ),
    ),
}


def rule_text(rule: str) -> RuleText:
    return RuleText(*map(_, _RULES[rule]))
