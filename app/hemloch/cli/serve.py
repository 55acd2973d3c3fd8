"""`hemloch serve`."""

import argparse
import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import Final

from hemloch.cli import Subcommands
from hemloch.errors import Fatal
from hemloch.settings import Settings
from hemloch.text import is_local_url, plural

_LOOPBACK_FOR: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser("serve", help="migrate the database, then serve")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets this network's devices in"
    )
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    parser.add_argument("--workers", type=int, default=1, help="processes; above 1 needs Postgres")
    parser.add_argument(
        "--share", action="store_true", help="get a public https address, through cloudflared"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from hemloch.runtime.ids import new_secret
    from hemloch.runtime.network import network_address
    from hemloch.runtime.tunnel import open_tunnel
    from hemloch.services.hosting import serving
    from hemloch.web.http.server import listen, serve

    if arguments.workers < 1:
        raise Fatal("--workers must be at least 1")
    if not 0 <= arguments.port <= 65535:
        raise Fatal("--port must be from 0 to 65535")
    given = Settings.from_env()
    settings = replace(given, admin_token=given.admin_token or new_secret())
    with ExitStack() as stack:
        listener = stack.enter_context(listen(arguments.host, arguments.port))
        database = stack.enter_context(serving.database_to_serve(settings, arguments.workers))
        bound, port = listener.getsockname()[:2]
        local = _url(_LOOPBACK_FOR.get(arguments.host, arguments.host), port)
        if bound in _LOOPBACK_FOR and (address := network_address()):
            settings = replace(settings, network_url=_url(address, port))
        if arguments.share:
            own_address = _LOOPBACK_FOR.get(bound, bound)
            tunnel = stack.enter_context(open_tunnel(_url(own_address, port), _warn))
            proxies = (*settings.trusted_proxies, own_address)
            settings = replace(settings, tunnel=tunnel, public_url="", trusted_proxies=proxies)
        serving.note_start(settings)
        token = "HEMLOCH_ADMIN_TOKEN" if given.admin_token else f"the token {settings.admin_token}"
        print(f"Hemloch is serving at {local}")
        if settings.network_url and not settings.public_url:
            print(f"On this network: {settings.network_url}")
        if settings.tunnel:
            _print_sharing(settings.tunnel.url, local, serving.count_running_matches(settings))
        elif is_local_url(local) and not settings.public_url:
            print("To play a friend in another town, add --share")
        print(f"Admin pages: {settings.public_url or local}/admin, with {token}")
        print(f"Matches are kept in {database}", flush=True)
        serve(listener, settings, arguments.workers)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _print_sharing(public: str, local: str, running: int) -> None:
    print(f"Friends anywhere reach it at {public}")
    print(f"  Play at {local} yourself. Your invites lead to the public address.")
    print("  It can take a minute to answer, and lasts until you stop: each start has a new one.")
    if running:
        print(
            f"  {plural(running, 'match')} to go on with. A friend's browser is not known at a new"
        )
        print("  address, so open your match and tap Give the seat back.")
        print("  Clocks wait for them, for up to 15 minutes.")


def _warn(line: str) -> None:
    print(f"hemloch: {line}", file=sys.stderr, flush=True)
