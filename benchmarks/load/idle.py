"""What idle streams cost in memory, and how soon SIGTERM ends a server that holds them."""

import asyncio

from benchmarks.load.latency import open_tables
from benchmarks.load.players import session
from benchmarks.load.process import hemloch


async def measure(streams: int, database_url: str | None) -> None:
    with hemloch(database_url) as server:
        async with session(server.url) as http:
            tables = await open_tables(http, 1)
            before = server.resident_bytes()
            tables += await open_tables(http, streams // 2)
            cpu = server.cpu_seconds()
            await asyncio.sleep(30)
            busy = (server.cpu_seconds() - cpu) / 30
            each = (server.resident_bytes() - before) / streams / 1024
            exit_seconds = await asyncio.to_thread(server.stop)
            for table in tables:
                table.close()
    print(
        f"{streams} streams: {each:.1f} KiB each, their {streams // 2} matches included; "
        f"{busy:.1%} of a core while idle; exit {exit_seconds:.2f} s after SIGTERM"
    )
