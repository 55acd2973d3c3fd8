"""The editor's choices, and what is wrong at one of its fields."""

from typing import Final

from hemloch.formats.editor.parts import MOST_EFFECTS, UNREADABLE, Part, PartKind
from hemloch.formats.icons import ICONS
from hemloch.formats.mistakes import Mistake
from hemloch.formats.shipped import SHIPPED, shipped_cards
from hemloch.text import quoted
from hemloch.wording.cards import kind_name
from hemloch.wording.effects import effect_title
from hemloch.wording.language import N_, _, card_name, join_list
from hemloch.wording.mistakes import mistakes_text
from hemloch.wording.set_names import set_title

_TITLES: Final = {
    PartKind.BOX: N_("Name and supply"),
    PartKind.FRONT: N_("District\xa0{number}, front"),
    PartKind.BACK: N_("District\xa0{number}, back"),
    PartKind.SPOIL: N_("Spoil {number}"),
    PartKind.AGENDA: N_("Agenda {number}"),
}
_FAMILIES: Final = {
    N_("Minions"): ("recruit", "play", "deploy", "withdraw", "move", "swap", "discard"),
    N_("Markers"): ("mark", "shift", "unmark", "support"),
    N_("Items"): ("take", "steal", "ready"),
    N_("Not listed"): ("by-hand",),
}
_KEYS: Final = {
    "item": N_("Which Item"),
    "minion": N_("Which Minion"),
    "whose": N_("Whose"),
    "where": N_("Where"),
    "from": N_("From"),
    "to": N_("To"),
    "leaders": N_("Leaders too"),
}
_WORDS: Final = {
    ("item", "any"): N_("Any Item"),
    ("minion", "any"): N_("Any but a Servitor"),
    ("minion", ""): N_("Any Minion"),
    ("leader", ""): N_("No Leader"),
    ("whose", "own"): N_("Yours"),
    ("whose", "rival"): N_("Your rival’s"),
    ("whose", "either"): N_("Either side’s"),
    ("to", "neighbouring"): N_("One left or right"),
    ("leaders", ""): N_("No"),
    ("leaders", "true"): N_("Yes"),
}
_SCOPES: Final = {
    "here": N_("Here"),
    "elsewhere": N_("Elsewhere"),
    "anywhere": N_("Anywhere"),
    "neighbouring": N_("A neighbour"),
}
_NEEDS: Final = {
    "majority": N_("More Markers in one District"),
    "districts": N_("Markers in several Districts"),
    "group": N_("Markers joined in a group"),
    "cohort": N_("Cards in your Cohort"),
    "item-kinds": N_("Kinds of unused Item"),
}
_ICONS: Final = {
    "gemmed-bauble": N_("Bauble"),
    "tarnished-mirror": N_("Mirror"),
    "bone-crown": N_("Crown"),
    "shuttered-lantern": N_("Lantern"),
    "porcelain-mask": N_("Mask"),
    "bitter-chalice": N_("Chalice"),
    "grave-bell": N_("Bell"),
    "wax-seal": N_("Seal"),
    "rusted-chain": N_("Chain"),
    "debtors-ledger": N_("Ledger"),
    "key": N_("Key"),
    "bag": N_("Bag"),
    "gem": N_("Gem"),
    "coins": N_("Coins"),
    "raven": N_("Raven"),
    "hourglass": N_("Hourglass"),
    "dice": N_("Dice"),
    "book": N_("Book"),
    "bat": N_("Bat"),
    "swords": N_("Swords"),
    "moon": N_("Moon"),
    "eye": N_("Eye"),
    "courtier": N_("Courtier"),
    "sexton": N_("Sexton"),
    "fence": N_("Fence"),
    "architect": N_("Architect"),
    "agenda": N_("Scroll"),
}
_CHART_LABELS: Final = {
    "match": N_("All matches"),
    "default match": N_("With the usual options"),
    "front": N_("{district}, front"),
    "back": N_("{district}, back"),
    "goal": N_("{agenda}: {goal}"),
}
# By a field's last key, whatever the mistake.
_FIELD_ERRORS: Final = {
    "grid": N_("Tap at least one space."),
    "minions": N_("Choose one or two Minions."),
}
_MISTAKES: Final = {
    "long-name": N_("This is too long: at most {most} characters."),
    "unprintable": N_("This has a character that cannot be shown, {character}. Type it again."),
    "not-in-range": N_("Type a whole number from {least} to {most}."),
    "here-to-here": N_("A move needs two different Districts."),
    "no-here": N_("An Item is in no District, so choose another place."),
    "out-of-reach": N_("Nobody can meet this goal: with this set, {most} is the most."),
}
_DUPLICATES: Final = {
    ("shared-home", PartKind.FRONT): N_("District {number} has this Home too. Each needs its own."),
    ("shared-name", PartKind.FRONT): N_("District {number} has this name too."),
    ("shared-name", PartKind.SPOIL): N_("Spoil {number} has this name too."),
    ("shared-name", PartKind.AGENDA): N_("Agenda {number} has this name too."),
}


def default_set_name() -> str:
    """The name of a new set that is copied from a house set."""
    return _("My cards")


def untranslated_name(name: str) -> str:
    """The English name of a shipped card, if a field sends back its translation unchanged."""
    names = (it for id_ in SHIPPED for it in shipped_cards(id_).names)
    return next((it for it in names if card_name(it) == name), name)


def part_title(part: Part) -> str:
    if part.kind == PartKind.ITEM:
        return kind_name(part.slug)
    return _(_TITLES[part.kind], number=part.at + 1)


def version_title(number: int, origin: str | None) -> str:
    if not origin:
        return _("Version {number}", number=number)
    name = set_title(shipped_cards(origin)) if origin in SHIPPED else card_name(origin)
    return _("{name} (where it began)", name=name)


def effect_choices() -> dict[str, dict[str, str]]:
    """Every effect in plain words, by what it acts on."""
    return {_(family): {do: effect_title(do) for do in some} for family, some in _FAMILIES.items()}


def key_label(key: str) -> str:
    return _(_KEYS[key])


def word_label(key: str, word: str) -> str:
    if (key, word) in _WORDS:
        return _(_WORDS[key, word])
    if word in _SCOPES:
        return _(_SCOPES[word])
    return join_list(map(kind_name, word.split()), "or")


def need_choices() -> dict[str, str]:
    return {need: _(label) for need, label in _NEEDS.items()}


def icon_choices() -> dict[str, str]:
    return {icon: _(_ICONS[icon]) for icon in ICONS}


def chart_label(code: str, /, **details: str) -> str:
    return _(_CHART_LABELS[code], **details)


def field_error_text(field: str, mistake: Mistake) -> str:
    """A mistake worded for an editor field, without the terms of the file format."""
    key, code, details = field.rpartition(".")[2], mistake.code, mistake.details
    if key in _FIELD_ERRORS:
        return _(_FIELD_ERRORS[key])
    if code.startswith("shared-"):
        return _(_DUPLICATES[code, details["other"].kind], number=details["other"].at + 1)
    if code == "blank-name":
        return _("Type a name.") if key == "name" else _("Type what the card says.")
    if field.startswith("nights"):
        return _("Choose one.")
    if code in _MISTAKES:
        return _(_MISTAKES[code], **details)
    if code == "entries-between":
        too_many = _("A card has at most {most} effects.", most=MOST_EFFECTS)
        return too_many if details["count"] else _("Add an effect.")
    if code.startswith(("unknown-", "not-a-")):
        word = details.get("value")
        if isinstance(word, str) and word.strip(UNREADABLE):
            return _("The file said {word}. Choose one.", word=quoted(word))
        return _("Choose one.")
    return mistakes_text([Mistake("", code, details)])[0]
