"""How large a process grows over thousands of whole matches, by the API and by pages."""

import asyncio

from benchmarks.load.pages import PageTable
from benchmarks.load.players import JsonTable
from benchmarks.load.process import hemloch
from benchmarks.load.throughput import TABLES, play_matches


def measure(matches: int, database_url: str | None) -> None:
    with hemloch(database_url) as server:
        sizes = [server.resident_bytes()]
        for kind, count in ((JsonTable, matches), (PageTable, matches // 10)):
            asyncio.run(play_matches(server.url, kind, max(1, count // TABLES)))
            sizes.append(server.resident_bytes())
    start, api, pages = (size // 10**6 for size in sizes)
    print(
        f"{start} MB at the start, {api} MB after {matches} matches by the API, "
        f"{pages} MB after {matches // 10} more by pages"
    )
