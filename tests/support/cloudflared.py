"""A stand-in for `cloudflared`, on loopback: `python cloudflared.py FOLDER tunnel … --url URL`.

It prints what the real one's source does. Like a quick tunnel it speaks https, says whom it
forwards for, and holds the answer to a GET until that ends. The header `Visitor` stands for a
visitor's address. A file `failure` in the folder is printed in place of an address.
"""

import asyncio
import os
import re
import ssl
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit


def say(*lines):
    for line in lines:
        print(f"2026-01-01T00:00:00Z {line}", file=sys.stderr, flush=True)


async def forward(origin, reader, writer):
    with suppress(OSError, EOFError):
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"(?i)\ncontent-length: (\d+)", head)
        body = await reader.readexactly(int(length[1]) if length else 0)
        visitor = re.search(rb"(?i)\nvisitor: (\S+)", head)
        claimed = re.findall(rb"(?i)\nx-forwarded-for: ([^\r]+)", head)
        chain = b",".join([*claimed, visitor[1] if visitor else b"203.0.113.7"])
        head = re.sub(rb"(?i)\r\n(connection|x-forwarded-\w+):[^\r]*", b"", head[:-4])
        added = b"\r\nX-Forwarded-For: %b\r\nX-Forwarded-Proto: https\r\nConnection: close" % chain
        answer, upstream = await asyncio.open_connection(origin.hostname, origin.port)
        upstream.write(head + added + b"\r\n\r\n" + body)
        hang_up = asyncio.ensure_future(asyncio.gather(reader.read(), return_exceptions=True))
        hang_up.add_done_callback(lambda _: upstream.close())
        while chunk := await answer.read(-1 if head.startswith(b"GET") else 65536):
            writer.write(chunk)
            await writer.drain()
    writer.close()


async def main(folder, *arguments):
    Path(folder, "pid").write_text(str(os.getpid()))
    assert arguments[0] == "tunnel" and "--no-autoupdate" in arguments
    assert Path(arguments[arguments.index("--config") + 1]).read_text()
    say(
        "INF Terms of Use (https://www.cloudflare.com/website-terms/), and so on",
        "INF Requesting new quick Tunnel on trycloudflare.com...",
    )
    if (failure := Path(folder, "failure")).exists():
        sys.exit(failure.read_text())
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(Path(folder, "fullchain.pem"), Path(folder, "privkey.pem"))
    origin = urlsplit(arguments[arguments.index("--url") + 1])
    server = await asyncio.start_server(partial(forward, origin), "127.0.0.1", 0, ssl=tls)
    say(
        "INF |  Your quick Tunnel has been created! Visit it at:  |",
        f"INF |  https://127.0.0.1:{server.sockets[0].getsockname()[1]}     |",
        "INF Registered tunnel connection connIndex=0",
        "ERR Request failed dest=https://127.0.0.1/m/x/join?invite=the-secret type=http",
    )
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
