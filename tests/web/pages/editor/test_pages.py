import re

from hemloch.formats.cards import read_card_set
from hemloch.formats.editor.parts import PARTS
from hemloch.formats.shipped import DEFAULT_SET, shipped_text
from tests.support.editor import CardForm, start_set
from tests.support.visitors import HTMX_HEADERS, visitor, words_of


def downloaded(client, path):
    return read_card_set(client.get(f"{path}/download").content)


def test_next_leads_through_every_card_and_changes_none(server):
    path = start_set(owner := visitor(server))
    before, slug, passed = downloaded(owner, path), "box", []
    while slug in PARTS:
        form = CardForm(owner, path, slug)
        passed.append(slug)
        then = re.search(r'primary" name="then" value="([\w-]+)"', form.page.text)[1]
        slug = form.send({"then": then}).headers["location"].rpartition("/")[2]
    assert passed == list(PARTS)
    assert downloaded(owner, path) == before
    assert "Changed" not in words_of(owner.get(path))
    CardForm(owner, path, "spoil-1").send({"name": "Tiara"})
    assert "Changed" in words_of(owner.get(path))


def test_a_card_is_entered_with_no_script(server):
    path = start_set(owner := visitor(server))
    fields = {
        "name": "<i>Orb</i>",
        "minions": ["", "ghoul", "masqued"],
        "leader": "",
        "icon": "eye",
    }
    CardForm(owner, path, "spoil-1").send(fields | {"ability.1.do": "unmark"})
    answer = CardForm(owner, path, "spoil-1").send({"ability.1.where": "@2", "remove": "0"})
    page = owner.get(answer.headers["location"])
    assert "Saved <i>Orb</i> Ghoul or Masqued Remove a rival Marker in The Boneyard." in words_of(
        page
    )
    assert "<i>Orb" not in page.text + owner.get(path).text
    assert downloaded(owner, path).spoils[0].icon == "eye"
    assert "Go on with Spoil 2" in words_of(owner.get(path))


def test_two_stale_pages_of_one_card_keep_each_others_work(server):
    path = start_set(owner := visitor(server))
    one, other = (CardForm(owner, path, "district-2") for _ in range(2))
    one.send({"front.grid": ["", "0", "1"]})
    other.send({"nights.1": "5"})
    district = downloaded(owner, path).districts[1]
    assert (district.front.grid, district.nights) == (("##",), (1, 5))


def test_a_page_that_comes_back_can_undo_its_own_change(server):
    path = start_set(owner := visitor(server))
    form = CardForm(owner, path, "spoil-1")
    form.send({"name": "Orb"})
    form.send()
    assert downloaded(owner, path).spoils[0].name == "Gemmed Bauble"


def test_every_control_that_an_effect_or_goal_asks_for_is_there_and_has_its_style(server):
    path = start_set(owner := visitor(server))
    styles = owner.get("/static/css/editor/controls.css").text
    for slug, row in (("potion", "potion.3"), ("agenda-1", "goals.0")):
        form = CardForm(owner, path, slug)
        for asked in set(" ".join(re.findall('data-asks="(.*?)"', form.page.text)).split()):
            assert f'name="{row}.{asked}"' in form.page.text
            assert f'[data-asks~="{asked}"]:checked)) .asked-{asked}' in styles


def test_a_mistake_is_kept_as_typed_and_described_at_its_field(server):
    path = start_set(owner := visitor(server))
    CardForm(owner, path, "box").send({"supply.ghoul": "ten"})
    form = CardForm(owner, path, "box")
    assert form.fields["supply.ghoul"] == ["ten"]
    assert 'aria-describedby="supply.ghoul-message" aria-invalid="true"' in form.page.text
    assert (
        'id="supply.ghoul-message" role="alert">Type a whole number from 2 to 50.' in form.page.text
    )


def test_only_the_owner_edits_and_a_script_is_told_why_in_words(server):
    path, stranger = start_set(owner := visitor(server)), visitor(server)
    form = CardForm(owner, path, "spoil-1")
    assert stranger.get(form.address).headers["location"] == path
    assert stranger.post(form.address, data={"name": "Mine"}).status_code == 403
    assert stranger.post(f"{path}/delete").status_code == 403
    assert owner.get(f"{path}/cards/spoil-11").status_code == 404
    for _ in range(2):
        assert owner.post(f"{path}/delete").headers["location"] == "/sets"
    answer = form.send(headers=HTMX_HEADERS)
    assert answer.status_code == 404
    assert (
        answer.text
        == "There is no card set at this address. It may have been deleted, or its link withdrawn."
    )


def test_a_file_opens_at_once_or_after_its_mistakes_are_listed(server):
    owner, mine = visitor(server), shipped_text(DEFAULT_SET).replace('"house-1"', '"mine"')
    sent = {"cards_file": ("set.toml", mine.encode("utf-16"))}
    path = owner.post("/sets", data={"cards": "_own"}, files=sent).headers["location"]
    assert downloaded(owner, path) == read_card_set(mine)
    saved_as = owner.get(f"{path}/download").headers["content-disposition"]
    assert saved_as == 'attachment; filename="mine.toml"'

    slipped = {"cards": "_own", "cards_text": mine.replace('["ghoul"]', '["goul"]')}
    answer = owner.post("/sets", data=slipped)
    assert (answer.status_code, "Mend it in the editor" in answer.text) == (422, True)
    path = start_set(owner, **slipped, mend="1")
    assert "Spoil 3 Choose one or two Minions." in words_of(owner.get(path))
    broken = owner.post("/sets", data={"cards": "_own", "cards_text": "a = "})
    assert (broken.status_code, "Mend it in the editor" in broken.text) == (422, False)
