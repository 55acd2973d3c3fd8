"""The guided Night's advice."""

from typing import Final

from hemloch.engine import BySeat
from hemloch.wording.language import N_, _
from hemloch.wording.prompts import Prompt

_CHAPTERS: Final = (
    N_("Use a Spoil"),
    N_("Set off a Scheme"),
    N_("Take a Special Action"),
    N_("Seize a District"),
)
# The steps that the learner is led through, in order.
SCRIPT: Final = {
    "spoil gemmed-bauble": N_(
        "Welcome! The stronger side of a District places Markers there, and Markers win the game. "
        "Spoils buy you strength: take the Gemmed Bauble."
    ),
    "play alchemist spires": N_(
        "Tonight’s Night card puts 2 Markers at stake in The Spires. Play an Alchemist there: in "
        "its home it counts 2."
    ),
    "spoil wax-seal": N_(
        "The Raven has answered with two Ghouls. Each of you uses two Spoils a Night. Take the Wax"
        " Seal."
    ),
    "play courtesan spires": N_(
        "Every District has a Scheme, which one kind of Minion sets off. Play a Courtesan in The "
        "Spires."
    ),
    "deploy alchemist spires": N_(
        "The Wax Seal gave you a Scepter, and now the Scheme runs. Deploy the Alchemist from your "
        "Cohort, which is your hand."
    ),
    "take trinket": N_(
        "The Scheme also gives an Item. Each unused Item is worth 1 Influence at the end. Take the"
        " Trinket."
    ),
    "use scepter": N_(
        "The Raven played a Leader: strength 3. A Night ends with one Special Action each. Use "
        "your Scepter."
    ),
    "mark spires b2": N_(
        "A Scepter places a Marker at once. Choose the middle space of The Spires, where it has "
        "room for neighbours."
    ),
    "skip": N_(
        "That was a whole Night, and the next has begun. Districts are seized only after the "
        "fourth, so let us skip ahead."
    ),
    "mark spires a2": N_(
        "You are stronger in The Spires, so you seize it: 2 Markers. A Marker is worth 1 "
        "Influence, or 2 beside another of yours. Place one beside your first."
    ),
    "mark spires c2": N_("Now both are worth 2. Place the other on the far side."),
    "mark courtyards b2": N_(
        "Three joined Markers make 6 Influence. You seize The Courtyards too: place that Marker in "
        "the middle."
    ),
}
_CONFIRM: Final = {
    "play alchemist spires": N_(
        "The Spoil’s own power followed: you gained a Potion. Nothing is final until you press "
        "Confirm, and Undo takes back a pick."
    ),
    "take trinket": N_("You lead The Spires by 5 to 1. Confirm."),
    "mark spires b2": N_("Your first Marker. Confirm."),
    "mark courtyards b2": N_("The Raven seizes the other two Districts. Confirm."),
}
_GENERAL: Final = {
    "spoil": N_("Take any Spoil. It brings a Minion to a District, and then uses its own power."),
    "bribe": N_(
        "Your own way is fine. The Spires has 2 Markers at stake, and each lit District shows what"
        " your Minion would do there."
    ),
    "special": N_(
        "A Night ends with one Special Action each. Recruiting is worth 1 Influence; deploying or "
        "using an Item may win a District."
    ),
    "mark": N_("A Marker is worth 1 Influence, or 2 beside another of yours."),
    "cull": N_("Between the Weeks each side of a District keeps two cards, and any Servitors."),
}
# By what has set off the task at hand.
_CAUSED: Final = {
    "scheme": N_(
        "You have set off a Scheme: each District has one, for one kind of Minion played there. "
        "It must be carried out, but you choose how."
    ),
    "seizure": N_(
        "This is a Seizure: after the fourth Night the stronger side of a District places the "
        "Markers at stake there. Each is worth 1 Influence, or 2 beside another of yours."
    ),
}
_SCHEMED: Final = N_(
    "This move sets off a Scheme: each District has one, for one kind of Minion played there. "
    "Confirm, or Undo to try another way."
)
_NO_SCHEME: Final = N_(
    "You set off no Scheme. Each District has one, which runs when a Spoil plays the kind of "
    "Minion named on it there."
)
_NO_SEIZURE: Final = N_(
    "You placed no Markers in the Seizures: after the fourth Night, the stronger side of each "
    "District places the Markers at stake there."
)
_EFFECT: Final = N_(
    "Powers and Schemes must be carried out, but you choose how. Pick anything lit."
)
_DONE: Final = N_(
    "A match is two such Weeks, and the most Influence wins: Markers, unused Items and the cards "
    "in your Cohort all count. You know enough to play."
)


def names() -> BySeat[str]:
    return BySeat(_("Newcomer"), _("The Raven"))


def chapters() -> list[str]:
    return [_(chapter) for chapter in _CHAPTERS]


def advice(advised: str, do: str = "", cause: str = "") -> str:
    """For the step that comes next in the script or, off it, for the task at hand."""
    return _(SCRIPT[advised] if advised else _CAUSED.get(cause) or _GENERAL.get(do, _EFFECT))


def confirmation(last: str, schemed: bool) -> str:
    """`last` is the move's last step, or empty off the script."""
    if last:
        return _(_CONFIRM[last])
    return _(_SCHEMED) if schemed else _("Confirm, or Undo to try another way.")


def break_text(done: bool, learnt: tuple[bool, ...]) -> tuple[Prompt, str]:
    """For the break after the first Night, or the end. It explains any Scheme or Seizure missed."""
    if done:
        told = [_(_DONE)] if learnt[3] else [_(_NO_SEIZURE), _(_DONE)]
        return Prompt("", _("Well played."), _("Ready for a real match?")), " ".join(told)
    told = [advice("skip")] if learnt[1] else [_(_NO_SCHEME), advice("skip")]
    return Prompt("", _("One Night down."), _("Three more make a Week.")), " ".join(told)
