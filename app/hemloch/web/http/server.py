"""Running the application under uvicorn."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import signal
import socket
import tempfile
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from typing import Any, Final

import uvicorn
from prometheus_client.multiprocess import mark_process_dead
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from hemloch.bots.kernel import address_space_is_limited
from hemloch.errors import Fatal
from hemloch.runtime.processes import when_orphaned
from hemloch.settings import Settings
from hemloch.web.http.protocol import Http

_M_ARENA_MAX: Final = -8
_BACKLOG: Final = 4096
_SEND_BUFFER_BYTES: Final = 32 * 1024
_LARGE_BLOCK_BYTES: Final = 1024 * 1024
_M_TRIM_THRESHOLD: Final = -1
_M_MMAP_THRESHOLD: Final = -3


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        if host == "localhost":
            family = socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (socket.gaierror, UnicodeError):
        raise Fatal(f"cannot listen on {host!r}: no such host") from None
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise Fatal(f"cannot listen on {host} port {port}: {why}") from None
    # Connections inherit this. Left to grow, the buffer of a client that stops reading takes MBs.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    # asyncio turns Nagle's algorithm off only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.set_inheritable(True)
    return listener


def serve(listener: socket.socket, settings: Settings, workers: int) -> None:
    """Serve until told to stop."""
    _raise_open_file_limit()
    config = uvicorn.Config(
        partial(process_app, settings),
        factory=True,
        workers=workers,
        backlog=_BACKLOG,
        lifespan="on",
        http=Http,
        ws="none",
        access_log=False,
        server_header=False,
        log_config=_logging(settings.log_level),
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=_in_both_families(settings.trusted_proxies),
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    with tempfile.TemporaryDirectory(prefix="hemloch-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        _Supervisor(config, sockets=[listener]).run()


def _in_both_families(networks: tuple[str, ...]) -> list[str]:
    """On a socket for both families, an IPv4 proxy has an address like `::ffff:10.0.0.1`."""
    ipv4 = (it for it in map(ip_network, networks) if it.version == 4)
    return [*networks, *(f"::ffff:{it.network_address}/{96 + it.prefixlen}" for it in ipv4)]


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """Removes a dead worker's metrics, or its streams would count as open for ever."""
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]


def process_app(settings: Settings) -> ASGIApp:
    """The application, in a process that does nothing else."""
    from hemloch.web.application import guarded_app

    _limit_malloc_arenas()
    # A worker that outlived a killed parent would keep the port from its successor.
    when_orphaned(lambda: signal.raise_signal(signal.SIGTERM))
    app = guarded_app(settings)
    # Snapshots have no cycles, so collections find little; each one is a pause for every match.
    gc.freeze()
    gc.set_threshold(50_000, 5, 50)
    _release_large_blocks()
    return app


def _release_large_blocks() -> None:
    """Left alone, glibc keeps a freed block as large as any so far for each thread that used one:
    19 MiB for each that has hashed a password."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK_BYTES)


def _limit_malloc_arenas() -> None:
    """glibc reserves 64 MB of addresses for each thread's heap, and a server has dozens."""
    if address_space_is_limited() and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def _raise_open_file_limit() -> None:
    """Each stream is a file descriptor, and the usual soft limit is only 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _logging(level: str) -> dict[str, Any]:
    line = "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"format": line}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "filters": {"cancelled": {"()": _WithoutCancelled}},
        "loggers": {
            "hemloch": {"level": level.upper()},
            "uvicorn.error": {"filters": ["cancelled"]},
        },
    }


class _WithoutCancelled(logging.Filter):
    """uvicorn counts the requests that it cancels on exit, and also logs a traceback for each."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)
