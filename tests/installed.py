"""Check an installed `hemloch` away from the checkout: `python -m tests.installed PROGRAM`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.api import ApiMatch, bearer
from tests.support.server import ADMIN_TOKEN, Server

PACKAGES = """
import importlib.metadata, hemloch
hemloch.Position().after("supremacy blue")
print(*{file.parts[0] for file in importlib.metadata.files("hemloch") if file.suffix == ".py"})
"""


def check_package(python, folder):
    """It is the only package, and works beside a user's own `app.py`."""
    Path(folder, "app.py").write_text("raise SystemExit('the wrong app was imported')")
    assert subprocess.check_output([python, "-c", PACKAGES], cwd=folder).split() == [b"hemloch"]


def check(server):
    match = ApiMatch(server)
    match.play_out()
    ApiMatch(server, "bot", first="orange", level="easy").move()
    pages = ["/", "/rules", "/cards", "/companions", "/admin", f"/m/{match.id}"]
    for path in pages:
        page = server.http.get(path, headers=bearer(ADMIN_TOKEN), follow_redirects=True)
        assets = set(re.findall(r'"(/static/[^"#]+)', page.raise_for_status().text))
        assert assets, path
        for asset in assets:
            server.http.get(asset).raise_for_status()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check_package(Path(sys.argv[1]).with_name("python"), folder)
        installed = Server(f"sqlite:///{folder}/hemloch.db", command=sys.argv[1:], cwd=folder)
        try:
            check(installed.start())
        finally:
            installed.close()
    print("the installed program played a match and served its pages")
