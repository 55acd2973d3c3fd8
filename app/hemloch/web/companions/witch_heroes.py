"""The Shadow Witch: the forms for Heroes, their Lair cards and the Showdown."""

from typing import Final

from hemloch.companions.sheet import Action
from hemloch.companions.witch import heroes, showdown, villain
from hemloch.companions.witch.state import Hero, State
from hemloch.web.companions.forms import (
    Builder,
    Form,
    Given,
    Input,
    Options,
    check,
    confirmation,
    fixed,
    names,
    number,
    some,
    text,
)

AS_THEY_STAND: Final = "Enter the values as they stand, with what Items and Allies add."


def _values(state: State, hero: Hero | None) -> tuple[Input, ...]:
    for_solomon = (
        number("cunning", "Cunning", hero.cunning if hero else None, needed=True),
        check("strange", "Keyword Strange", bool(hero and hero.strange)),
        check("holy", "Keyword Holy", bool(hero and hero.holy)),
    )
    return (
        number("spirit", "Spirit", hero.spirit if hero else None),
        number("combat", "Combat", hero.combat if hero else None),
        *(for_solomon if state.advanced else ()),
    )


def add_hero(state: State, given: Given) -> Form:
    fields = text("name", "Name"), *_values(state, None)
    return Form("Add a Hero", *fields, submit="Add", notes=[AS_THEY_STAND], repeatable=True)


def edit_hero(state: State, given: Given) -> Form:
    hero = state.hero(given["hero"])
    clues = number("clues", "Clues", hero.clues) if state.advanced else None
    fields = fixed("hero", hero.name), text("name", "Name", hero.name), *_values(state, hero), clues
    return Form(f"{hero.name}’s values", *fields, submit="Save", notes=[AS_THEY_STAND])


def buy_clue(state: State, given: Given) -> Form:
    hero = state.hero(given["hero"])
    heroes.check_lair_playable(state, hero)
    return Form(
        f"{hero.name} buys a Clue",
        fixed("hero", hero.name),
        number("cost", "Investigation cost on the Lair card"),
        text("space", "Its Space", hint="Optional."),
        check("redraw", "Draw a new Lair card", ticked=True),
        submit="Buy the Clue",
        notes=["Only after Encountering the Space on the Hero’s Lair card."],
    )


def _living_elders(state: State) -> Options:
    return names(elder for elder in state.elders if not (elder.dead or elder.transformed))


def start_showdown(state: State, given: Given) -> Form:
    hero = state.hero(given["hero"])
    showdown.check_startable(state, hero)
    others = names(other for other in state.heroes if other is not hero and state.cooperative)
    return Form(
        f"{hero.name} starts a Showdown",
        fixed("hero", hero.name),
        number("cost", "Cost on the Shadow Track’s current Stage", hint="Not the Lair card’s own.")
        if state.advanced
        else None,
        some("joining", "Heroes who pay to join", others),
        some("elders", "Town Elders taking part", _living_elders(state)),
        submit="Start the Showdown",
        notes=["This plays the Hero’s Lair card."],
    )


def change_showdown(state: State, given: Given) -> Form:
    party = showdown.showdown_of(state)
    return Form(
        "Who is in the Showdown",
        some("heroes", "Heroes", names(state.heroes), party.heroes),
        some("elders", "Town Elders", _living_elders(state), party.elders),
        submit="Save",
    )


def end_showdown(state: State, given: Given) -> Form:
    showdown.showdown_of(state)
    return Form(
        "End the Showdown",
        check("heal", "The Witch heals all her Wounds"),
        submit="End it",
        notes=["The base game says whether she heals."],
    )


def adjust_witch(state: State, given: Given) -> Form:
    return Form(
        "Adjust the Witch",
        number("wounds", "Wounds taken", state.wounds),
        number("extra_wounds", "Extra Wounds to defeat her", state.extra_wounds, "Beyond her 5."),
        number("extra_combat", "Extra Combat", state.extra_combat, "Beyond all her abilities."),
        submit="Save",
        notes=["For what the base game’s rules and cards do to a Villain."],
    )


FORMS: Final[dict[type[Action], Builder]] = {
    heroes.AddHero: add_hero,
    heroes.EditHero: edit_hero,
    heroes.RemoveHero: confirmation("hero", "Remove {} from the table", "Remove"),
    heroes.KnockOut: confirmation("hero", "{} is KO’d", "Record the KO", "A KO costs no Clues."),
    heroes.StartTurn: confirmation("hero", "{} starts a turn", "Start the turn"),
    heroes.BuyLair: confirmation(
        "hero", "{} buys a Lair card", "Buy", "It takes an Action, at the usual cost."
    ),
    heroes.BuyClue: buy_clue,
    showdown.StartShowdown: start_showdown,
    showdown.ChangeShowdown: change_showdown,
    showdown.EndShowdown: end_showdown,
    villain.AdjustWitch: adjust_witch,
}
