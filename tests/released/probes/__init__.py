"""Use all that a release offers, as an outside program would, and note what comes back.

`make.py` stores a release's notes, and every later release must give the same. A probe is given a
server on that release's database and the secrets that go with it. It imports nothing private and
notes no sentence. Add to a probe freely, but never change or remove a line.
"""

from tests.released.probes import api, club, commands, cookies, pages, python

PROBES = {
    "python": python.probe,
    "commands": commands.probe,
    "api": api.probe,
    "pages": pages.probe,
    "cookies": cookies.probe,
    "club": club.probe,
}
