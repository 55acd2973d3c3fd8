"""The PDF that Chromium makes, measured in mm. A sheet's cards lie on their sides, two by four."""

from collections import Counter
from itertools import combinations

import numpy
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.printing import DOTS_PER_MM, keep_set, longest_data, pages_of
from tests.support.visitors import assert_accessible_at_both_sizes

PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
DARK = 170
"""A line of 0.2 mm covers at least a third of some dot."""


def printed(page, address, paper, **options):
    page.goto(address)
    page.evaluate("document.fonts.ready")
    return pages_of(page.pdf(format=paper, **options))


def crossings(dots):
    """Where a line of dots crosses ink."""
    dark = numpy.flatnonzero(dots < DARK)
    runs = numpy.split(dark, numpy.flatnonzero(numpy.diff(dark) > 1) + 1)
    return [(run.mean() + 0.5) / DOTS_PER_MM for run in runs]


def cuts_of(dots):
    """The cuts down the page and across it, by the marks at the top and at the left."""
    rows, columns = (numpy.flatnonzero((dots < DARK).any(axis)) for axis in (1, 0))
    return crossings(dots[rows[0] + DOTS_PER_MM]), crossings(dots[:, columns[0] + DOTS_PER_MM])


def letters_by_card(sheet, across, down):
    """In reading order, each with only the letters that lie inside its frame."""
    letters = sheet.letters()
    return [
        [
            it
            for it in letters
            if left + 3 < it.left and it.right < left + 85
            if top + 3 < it.top and it.bottom < top + 60
        ]
        for left in across[:2]
        for top in reversed(down[:4])
    ]


def assert_cards_are_whole(page, sheets):
    """Each card's frame holds every letter that the page gives it, dark and large enough."""
    said = page.locator(".printed-card").all_text_contents()
    across, down = cuts_of(sheets[0].dots())
    cards = [card for sheet in sheets for card in letters_by_card(sheet, across, down)]
    assert len(sheets) == -(-len(said) // 8)
    for text, card in zip(said, cards, strict=False):
        assert Counter(it.text for it in card) == Counter("".join(text.split())), text
    letters = [it for card in cards for it in card]
    assert max(it.grey for it in letters) < 60
    return round(min(it.points for it in letters), 1)


def assert_nothing_overlaps(page):
    page.emulate_media(media="print")
    cards = page.evaluate("""[...document.querySelectorAll(".printed-card")].map((card) =>
      [...card.querySelectorAll(".printed-name, .printed-spaces, p, .printed-label")]
        .map((it) => it.getBoundingClientRect()).map((it) => [it.left, it.right]))""")
    for parts in cards:
        assert all(above[1] <= below[0] + 0.1 for above, below in combinations(parts, 2)), parts


@pytest.mark.parametrize(("paper", "backgrounds"), [("A4", False), ("Letter", True)])
def test_the_house_set_is_six_sheets_of_full_size_cards_with_marks_that_a_printer_reaches(
    server, new_page, paper, backgrounds
):
    page = new_page(color_scheme="dark", viewport=PHONE)
    options = {"print_background": backgrounds, "display_header_footer": True}
    sheets = printed(page, f"{server.url}/cards/print", paper, **options)
    assert len(sheets) == 6 and "Hemloch" in page.title()
    for sheet in sheets:
        assert (sheet.width, sheet.height) == pytest.approx(PAPERS[paper], abs=0.4)
        assert "Hemloch" not in "".join(it.text for it in sheet.letters())
    for sheet in (sheets[0], sheets[-1]):
        across, down = cuts_of(dots := sheet.dots())
        assert numpy.diff(across) == pytest.approx([88] * 2, abs=0.15)
        assert numpy.diff(down) == pytest.approx([63] * 4, abs=0.15)
        at_the_bottom = dots[round((down[-1] + 2) * DOTS_PER_MM)]
        at_the_right = dots[:, round((across[-1] + 2) * DOTS_PER_MM)]
        assert crossings(at_the_bottom) == pytest.approx(across, abs=0.1)
        assert crossings(at_the_right) == pytest.approx(down, abs=0.1)

        rows, columns = (numpy.flatnonzero((dots < 250).any(it)) / DOTS_PER_MM for it in (1, 0))
        assert rows[0] > 6.35 and sheet.height - rows[-1] > 12.7
        assert columns[0] > 9 and sheet.width - columns[-1] > 9
        ticks = crossings(
            dots[: round(down[2] * DOTS_PER_MM), round((across[-1] + 8) * DOTS_PER_MM)]
        )
        assert numpy.diff(ticks[:11]) == pytest.approx([10] * 10, abs=0.15)
    assert assert_cards_are_whole(page, sheets) == 7


@pytest.mark.parametrize(("locale", "paper"), [("en", "A4"), ("de", "Letter"), ("es", "A4")])
def test_the_longest_texts_fit_whole(server, new_page, locale, paper):
    path = keep_set(server.client(), longest_data())
    page = new_page(locale=locale)
    sheets = printed(page, f"{server.url}{path}/print", paper)
    assert assert_cards_are_whole(page, sheets) == 6
    assert_nothing_overlaps(page)


def test_the_cards_page_prints_in_black_with_no_card_cut(server, new_page):
    page = new_page(color_scheme="dark")
    sheets = printed(page, f"{server.url}/cards", "Letter")
    assert max(it.grey for sheet in sheets for it in sheet.letters()) < 60
    texts = ["".join(it.text for it in sheet.letters()) for sheet in sheets]
    assert len(texts) > 1 and "Printthecards" in texts[0] and "Strategy" not in texts[-1]
    expect(page.get_by_role("link", name="Strategy")).to_be_visible()
    for card in page.locator(".card, .district").all_text_contents():
        assert any("".join(card.split()) in text for text in texts), card


def test_the_cards_page_leads_to_a_page_that_suits_a_phone(server, new_page):
    page = new_page(viewport=PHONE)
    page.goto(f"{server.url}/cards?cards=house-1")
    page.get_by_role("link", name="Print the cards").click()
    expect(page.get_by_role("link", name="House cards, first edition")).to_be_visible()
    page.evaluate("window.print = () => (window.asked = true); 0")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.asked")
    assert_accessible_at_both_sizes(page)
