"""Kept card sets: editing a set draft, and filling in the editor's forms with no script."""

from html.parser import HTMLParser

from hemloch.formats.editor.editing import Edit, apply_edit
from hemloch.formats.editor.from_file import set_draft_of
from hemloch.formats.editor.parts import PARTS
from hemloch.formats.shipped import NEWEST_SET, shipped_cards
from hemloch.model.credentials import Caller, CredentialKind
from hemloch.runtime.ids import new_secret
from hemloch.services.editor import sets

HOUSE = set_draft_of(shipped_cards(NEWEST_SET))
BY_HAND = {"ability.0.do": "by-hand", "ability.0.text": "Look at a rival’s Cohort"}
OVERPOWERED = {
    f"ability.{at}.{key}": word
    for at in range(3)
    for key, word in (("do", "mark"), ("where", "anywhere"))
}


def edited_draft(set_draft, slug, fields, now=1, **more):
    return apply_edit(set_draft, Edit(PARTS[slug], fields, **more), now)


def guest():
    return Caller.from_secret(CredentialKind.BROWSER, new_secret())


async def edit(runtime, user_set, owner, slug, fields, edit_id=None):
    after, _ = await sets.edit(runtime, user_set.id, owner, Edit(PARTS[slug], fields), edit_id, "")
    return after


def start_set(client, cards=NEWEST_SET, **fields):
    """The path of a new set."""
    answer = client.post("/sets", data={"cards": cards, **fields})
    assert answer.status_code == 303, answer.text
    return answer.headers["location"]


def choice_of(path):
    return path.replace("/sets/", "set_")


class CardForm(HTMLParser):
    """A card's page, with what a browser would send from it."""

    def __init__(self, client, path, slug):
        super().__init__()
        self.client, self.address, self.fields = client, f"{path}/cards/{slug}", {}
        self.page = client.get(self.address).raise_for_status()
        self.feed(self.page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self._name = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields[self._name] = [given["value"]]
        elif tag == "input" and (
            given.get("type") not in ("radio", "checkbox") or "checked" in given
        ):
            self.fields.setdefault(given["name"], []).append(given["value"])

    def handle_data(self, text):
        if self.lasttag == "textarea":
            self.fields.setdefault(self._name, [text.removeprefix("\n")])

    def send(self, changes=(), headers=None):
        return self.client.post(self.address, data=self.fields | dict(changes), headers=headers)
