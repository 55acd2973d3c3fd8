"""The admin's backups, and the host's own texts."""

import html
import re
from pathlib import Path

from tests.support.admin import Admin, words_of
from tests.support.api import ApiMatch
from tests.support.programs import eventually
from tests.support.server import hemloch
from tests.support.visitors import value_of

MARKUP = "<b>{{ 7*7 }} & %(x)s</b>"


def test_the_admin_sees_why_a_backup_failed_and_downloads_the_next(own_server, tmp_path):
    (folder := tmp_path / "copies").write_text("a file is in the way")
    server = own_server(backup_dir=folder)
    admin, match = Admin(server), ApiMatch(server)
    eventually(lambda: "Not a directory" in admin.read("/backups"))
    assert 'id="faults"' in admin.get().text and "Not a directory" in admin.read()
    folder.unlink()
    admin.post("/backups")
    [file] = eventually(lambda: list(folder.glob("*.db")))
    eventually(lambda: 'id="faults"' not in admin.get().text)
    assert file.name in admin.read()
    assert admin.get("/backups/download", name=file.name).content == file.read_bytes()
    assert match.id.encode() in file.read_bytes()
    live = Path(server.database_url.removeprefix("sqlite:///"))
    for name in ("", "..", str(live), f"../copies/{file.name}"):
        assert admin.get("/backups/download", name=name).status_code == 404
    assert re.findall(r"Downloaded a backup: (\S+)", admin.read("/audit")) == [file.name]
    assert "daily backups for 7 days" in words_of(server.http.get("/about"))


def test_the_hosts_texts_show_as_text_and_come_back_from_a_backup(own_server, tmp_path):
    server = own_server()
    admin, get = Admin(server), server.http.get
    assert (get("/privacy").status_code, 'href="/legal"' in get("/").text) == (404, False)
    texts = {it: f"{it} {MARKUP}" for it in ("name", "contact", "notice", "privacy", "legal")}
    assert admin.post("/site", **texts | {"legal": f"One\r\n\r\n{texts['legal']}\0"}).is_redirect
    shown = {"/": "name notice", "/about": "name contact", "/privacy": "privacy", "/legal": "legal"}
    for path, fields in (shown | {"/rules": "name"}).items():
        page = get(path).text
        assert all(html.escape(texts[it]) in page for it in fields.split()), path
        assert MARKUP not in page and 'href="/legal"' in page
    assert ">One</p>" in get("/legal").text and "\0" not in get("/legal").text
    assert hemloch(server.database_url, "backup", tmp_path / "b.db").returncode == 0
    admin.post("/site", notice="")
    server.sql("DELETE FROM site_texts WHERE name = 'name'")
    assert hemloch(server.database_url, "restore", tmp_path / "b.db").returncode == 0
    assert value_of(admin.get("/site"), "name") == texts["name"]
    assert "site-notice" not in get("/").text


def test_an_old_form_undoes_nothing_and_a_refused_one_keeps_what_was_typed(own_server):
    admin = Admin(own_server())

    def seen_in(page):
        return dict(re.findall(r'name="(seen_\w+)" value="(\w+)"', page.text))

    blank = seen_in(admin.get("/site"))
    for _ in range(2):
        assert admin.post("/site", **blank, name="The Attic", contact="").is_redirect
    assert admin.post("/site", **blank, name="", contact="Upstairs").is_redirect
    assert value_of(admin.get("/site"), "name") == "The Attic"
    clash = admin.post("/site", **blank, name="The Cellar")
    assert (clash.status_code, value_of(clash, "name")) == (409, "The Cellar")
    long = admin.post("/site", **seen_in(clash), name="The Cellar", notice="x" * 501)
    assert (long.status_code, "at most 500" in long.text, "x" * 501 in long.text) == (
        422,
        True,
        True,
    )
    assert admin.post("/site", **seen_in(clash), name="The Cellar").is_redirect
    assert admin.read("/audit").count("Changed the site’s texts") == 3


def test_another_server_shows_a_new_name(own_server, migrated_database, postgres):
    url = migrated_database("postgres")
    first, second = own_server(url), own_server(url)
    Admin(first).post("/site", name="The Attic")
    eventually(lambda: "The Attic" in second.http.get("/rules").text)
