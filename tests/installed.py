"""Check an installed `hemloch` away from the checkout: `python -m tests.installed PROGRAM`."""

import re
import sys
import tempfile

from tests.support.api import ApiMatch, bearer
from tests.support.server import ADMIN_TOKEN, Server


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
        installed = Server(f"sqlite:///{folder}/hemloch.db", command=sys.argv[1:], cwd=folder)
        try:
            check(installed.start())
        finally:
            installed.close()
    print("the installed program played a match and served its pages")
