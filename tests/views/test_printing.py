from collections import Counter

import pytest
from fontTools.ttLib import TTFont

from hemloch.engine import CardSet
from hemloch.formats.shipped import SHIPPED, shipped_cards
from hemloch.views.printing import faces
from hemloch.views.printing.fitting import fit
from hemloch.views.printing.lines import width_of, wrap
from hemloch.views.printing.sheets import sheets_of
from hemloch.wording.effects import effects_text
from tests.support.printing import longest_data
from tests.support.server import ROOT


def cards_of(cards):
    return [card for sheet in sheets_of(cards) for card in sheet]


def words_of(face):
    return [it.text for it in face.paragraphs]


def test_a_set_has_each_card_as_often_as_a_match_needs_it():
    printed = cards_of(shipped_cards("house-2"))
    sides = {f"District {at} · {side}": 1 for at in range(1, 5) for side in ("Front", "Back")}
    others = {"Night card": 8, "Spoil": 10, "Agenda": 4, "Item": 18}
    assert Counter(it.face.label for it in printed) == sides | others
    nights = [it.face.markers for it in printed if it.face.name == "The Boneyard"][2:]
    assert nights == [1, 2]


def test_a_face_says_all_that_is_needed_to_play_it():
    cards = shipped_cards("house-2")
    back = faces.district_face(cards, cards.districts[0], back=True)
    assert back.grid == ("###", "###")
    assert words_of(back) == [
        "Courtesan counts 2 here",
        "Scheme: Alchemist or Servitor",
        "Deploy from your Cohort here. Then gain a Supporting Marker.",
    ]
    bauble = faces.spoil_face(cards, cards.spoils[0])
    assert words_of(bauble) == ["Alchemist", "or the Leader of The Spires", "Take a Potion."]
    assert words_of(faces.agenda_face(cards, cards.agendas[1])) == [
        *("2 Influence", "More Markers than your rival in The Boneyard"),
        *("3 Influence", "Markers in at least 4 Districts"),
    ]


@pytest.mark.parametrize("set_id", SHIPPED)
def test_house_cards_keep_large_type_large_spaces_and_their_pictures(set_id, language):
    printed = cards_of(shipped_cards(set_id))
    assert len(printed) == 48
    assert all(it.text_points >= 9 and it.pictured for it in printed)
    assert all(it.space >= 10 for it in printed if it.face.grid)


def test_a_text_too_long_for_one_card_is_split_and_loses_nothing(language):
    cards = CardSet.from_data(longest_data())
    for district in cards.districts:
        first, *others = parts = fit(faces.district_face(cards, district, back=True))
        assert others and first.space >= 8 and len({it.face.label for it in parts}) == len(parts)
        text = "".join(it.face.paragraphs[-1].text for it in parts)
        assert text == effects_text(cards, district.back.scheme)


def test_items_follow_the_supply_and_their_later_parts_come_once():
    printed = cards_of(CardSet.from_data(longest_data()))
    items = [(it.face.name, it.face.label) for it in printed if it.face.label.startswith("Item")]
    potions = [("Potion", f"Item · Part {at} of 3") for at in (1, 1, 2, 3)]
    assert items == [*potions, ("Scepter", "Item")]


def test_lines_break_between_words_and_inside_only_those_too_long():
    assert wrap("mm mm mmmmmmm m", 4) == ["mm mm ", "mmmm", "mmm m"]


@pytest.mark.parametrize("name", ["alegreya-sans-500", "alegreya-sans-700", "grenze-600"])
def test_no_letter_of_the_fonts_is_wider_than_is_allowed_for(name):
    font = TTFont(ROOT / f"static/fonts/{name}.woff2")
    for code, glyph in font.getBestCmap().items():
        assert font["hmtx"][glyph][0] / font["head"].unitsPerEm <= width_of(chr(code)), chr(code)
