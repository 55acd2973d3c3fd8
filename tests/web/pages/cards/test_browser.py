from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible


def test_an_owner_edits_the_template_mends_a_slip_and_plays_with_the_cards(server, new_page):
    host = new_page(viewport=PHONE)
    host.goto(f"{server.url}/cards")
    host.get_by_role("link", name="Check a file").click()
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the template").click()
    mine = download.value.path().read_text("utf-8").replace("Bone Crown", "Crâne d’Été")

    saved = mine.replace('["ghoul"]', '["goul"]').replace("\n", "\r\n").encode("utf-16")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": saved}
    host.get_by_label("Upload a card set").set_input_files(file)
    host.get_by_role("button", name="Check the cards").click()
    expect(host.get_by_role("alert")).to_contain_text('spoils[3] "Crâne d’Été": unknown minion')
    expect(host.get_by_role("alert")).to_be_focused()
    assert_accessible(host)

    text = host.get_by_label("Or paste one")
    text.fill(text.input_value().replace("goul", "ghoul"))
    host.get_by_role("button", name="Check the cards").click()
    expect(host.locator(".card-name", has_text="Crâne d’Été")).to_be_visible()
    host.wait_for_load_state()
    assert host.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert_accessible(host)

    host.get_by_role("button", name="Play with these cards").click()
    expect(host.get_by_label("My own cards")).to_be_checked()
    host.get_by_label("Your name").fill("Orange")
    host.get_by_role("button", name="Play a friend").click()
    guest = new_page()
    guest.goto(host.locator("#invite").input_value())
    for page in (host, guest):
        expect(page.locator(".card-name", has_text="Crâne d’Été")).to_be_visible()
