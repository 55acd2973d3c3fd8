from tests.support.cardsets import by_hand_data
from tests.support.editor import CardForm, start_set
from tests.support.printing import keep_set
from tests.support.server import hemloch

CARD = 'class="printed-card '


def test_a_set_in_the_editor_prints_for_its_owner_and_for_whoever_has_its_link(server):
    owner = server.client()
    path = keep_set(owner, by_hand_data("<i>Look</i> & see"))
    for client in (owner, server.client()):
        assert f'href="{path}/print"' in client.get(path).text
        page = client.get(f"{path}/print").text
        assert page.count(CARD) == 48
        assert page.count("By hand: &lt;i&gt;Look&lt;/i&gt; &amp; see.") == 10


def test_a_set_with_a_mistake_prints_no_cards_and_leads_back(server):
    owner = server.client()
    owner.get("/sets")
    path = start_set(owner)
    assert CARD in owner.get(f"{path}/print").text
    CardForm(owner, path, "spoil-1").send({"name": ""})
    page = owner.get(f"{path}/print").text
    assert "once its mistake is mended" in page and f'href="{path}"' in page
    assert CARD not in page


def test_an_installed_set_prints(server, tmp_path):
    file = tmp_path / "set.toml"
    text = server.http.get("/cards/template").text
    file.write_text(text.replace('"house-1"', '"paper"').replace("Bone Crown", "Quill"), "utf-8")
    hemloch(server.database_url, "cards", "install", str(file))
    try:
        assert ">Quill</b>" in server.http.get("/cards/print?cards=paper").text
    finally:
        hemloch(server.database_url, "cards", "remove", "paper")


def test_an_unknown_set_is_not_found(server):
    for address in ("/cards/print?cards=nothing", "/sets/0123456789abcdef/print"):
        assert server.http.get(address).status_code == 404
