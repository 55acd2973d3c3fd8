"""Every sentence is a message that Babel finds, and pages say nothing else."""

import html
import re
from gettext import NullTranslations
from string import Formatter
from typing import get_args

import pytest
from babel import Locale
from msgspec.structs import replace

from hemloch.engine import SEATS, BySeat, Reason, Result
from hemloch.engine import result as result_of
from hemloch.model.credentials import Caller
from hemloch.model.match import Mode
from hemloch.model.refusal import RefusalKey
from hemloch.services.matches import seating
from hemloch.views.sidebar import LiveStatus, sidebar
from hemloch.views.table.screen import MatchTable
from hemloch.views.table.table import Draft
from hemloch.web.http.problems import STATUSES
from hemloch.web.http.responses import render_template
from hemloch.web.rendering.table import whole_table
from hemloch.wording import endings
from hemloch.wording.catalogues import native_names
from hemloch.wording.language import Language, use_language
from hemloch.wording.refusals import REFUSALS
from hemloch.wording.viewer import Viewer
from tests.support import catalogues
from tests.support.positions import final
from tests.support.table import decisions, house_match

PLACEHOLDER = re.compile(r"(\{\w*\}|%\(\w+\)[sd]|%%|<[^>]*>)")


class Masked(NullTranslations):
    """A language in which every letter of a message is the same."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        parts = PLACEHOLDER.split(message)
        return "".join(it if at % 2 else re.sub("[A-Za-z]", "ж", it) for at, it in enumerate(parts))

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@pytest.fixture(scope="module")
def extracted():
    return {it.id[1] if it.pluralizable else it.id for it in catalogues.extracted_messages()}


def pages_of_a_match():
    whole = house_match()
    setup = whole.state.setup
    for began, steps in [*decisions(whole), (whole, ())]:
        wish = seating.NewMatch(
            Mode.HOTSEAT, "Ж", setup.cards, (), True, rival="Я", steps=began.steps
        )
        match = seating.set_up(wish).after
        for held in (*SEATS, None):
            shown = MatchTable(match, held)
            beside = replace(sidebar(match, Caller(), LiveStatus()), you=held)
            table = whole_table(shown.screen(Draft(steps if held == match.to_act else ())).form)
            yield render_template(
                "table/match.html", screen=shown, table=table, sidebar=beside, newcomer=True
            )
    yield render_template("learn/rules.html", cards=setup.cards)


def english_in(page):
    labels = re.findall(r' (?:aria-label|title|placeholder|alt)="([^"]*)"', page)
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))
    return set(re.findall(r"[A-Za-z]{2,}", text))


def test_a_whole_match_is_told_in_extracted_messages_alone(extracted):
    masked = Masked()
    in_english = list(pages_of_a_match())
    with use_language(Language("ru", Locale("ru"), masked)):
        left = set().union(*map(english_in, pages_of_a_match()))
    assert left - {"Hemloch"} == english_in(" ".join(native_names().values()))
    assert masked.asked - extracted == set()
    assert [english_in(it) for it in pages_of_a_match()] == [english_in(it) for it in in_english]


def test_every_refusal_has_a_message_and_every_status_a_refusal(extracted):
    whys = set(get_args(RefusalKey))
    assert REFUSALS.keys() == whys
    assert STATUSES.keys() <= whys | {why.partition("/")[0] for why in whys}
    for message in set(REFUSALS.values()) - extracted:
        assert not any(re.search(r"\w", words) for words, *_ in Formatter().parse(message))


def test_each_way_to_end_is_told_in_its_own_words():
    viewer, told = Viewer.of(BySeat("", ""), "blue"), []
    state = final()
    for result in [Result("orange", reason, None) for reason in Reason]:
        told += [
            endings.verdict(result, state, viewer).text,
            endings.admin_text(result, {"orange": "Ж", "blue": "Я"}),
            f"in a terminal: {endings.terminal_text(result, state)}",
        ]
    assert len(set(told)) == 3 * len(Reason)


def test_a_win_on_the_tie_break_gives_the_counts_that_decided_it():
    state = final(orange={"spires": "a1", "support": 2}, blue={"spires": "c1 a2", "alleys": "a1"})
    won, viewer = result_of(state), Viewer.of(BySeat("", ""), "blue")
    told = endings.verdict(won, state, viewer)
    assert told.lead == "You win!"
    assert told.text == "Level on 3 Influence, but 3 to 1 in placed Markers."
    assert endings.terminal_text(won, state).endswith("blue wins on placed Markers, 3 to 1")
