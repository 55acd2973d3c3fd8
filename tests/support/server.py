"""The real server, as a process."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from hemloch.storage.connection import engine_for, parse_url, writing
from tests.support.forks import Forked
from tests.support.programs import eventually

ROOT = Path(__file__).parents[2]
ADMIN_TOKEN = "the-admin-token-of-the-tests"
HEMLOCH = [sys.executable, "-m", "hemloch"]
_TRUST = httpx.create_ssl_context()  # each client would take a tenth of a second to make its own


def environment(database_url, **settings):
    """Keyword settings lose their prefix: `rate_limits="on"` is HEMLOCH_RATE_LIMITS."""
    chosen = {"admin_token": ADMIN_TOKEN, "rate_limits": "off", "push_hosts": "none"}
    chosen["backup_dir"] = "off"  # each server would start a process for its first one
    chosen |= settings
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("HEMLOCH_")}
    ours = {f"HEMLOCH_{name.upper()}": str(value) for name, value in chosen.items()}
    return {**inherited, **ours, "HEMLOCH_DATABASE_URL": database_url}


def hemloch(database_url, *arguments, **settings):
    """Run a command to its end."""
    command, env = [*HEMLOCH, *map(str, arguments)], environment(database_url, **settings)
    return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, timeout=120)


class Server:
    """`url` is its address, and `http` an httpx client for it that keeps no cookies.

    It is forked, unless it has `--workers` or is given the `command` that starts it from nothing.
    """

    def __init__(self, database_url, *arguments, command=None, cwd=ROOT, **settings):
        self.database_url, self.port = database_url, 0
        command = command or (HEMLOCH if "--workers" in arguments else None)
        self._command, self._arguments, self._cwd = command, ["serve", *map(str, arguments)], cwd
        self._env = environment(database_url, **settings)
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")

    def launch(self):
        arguments = [*self._arguments, "--port", str(self.port)]
        with self._log.open("w") as log:
            if self._command:
                self.process = subprocess.Popen(
                    self._command + arguments, env=self._env, cwd=self._cwd, stdout=log, stderr=log
                )
            else:
                self.process = Forked(arguments, self._env, self._cwd, self._log)
        return self

    def ready(self):
        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"serving at (http://\S+:(\d+))\n", self.log)

        found = eventually(address)
        self.url, self.port = found[1], int(found[2])
        self.http = self.client()
        self.http.cookies.jar._policy.set_ok = lambda cookie, request: False
        assert self.http.get("/healthz").status_code == 200
        return self

    def start(self):
        """Also after `kill` or `stop`, on the same port."""
        return self.launch().ready()

    def client(self, **options):
        """A new httpx client, which keeps cookies as a browser does."""
        options.setdefault("verify", _TRUST)
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, **options)

    def sql(self, statement):
        """Run SQL behind the server's back."""
        engine = engine_for(parse_url(self.database_url))
        with writing(engine) as connection:
            cursor = connection.exec_driver_sql(statement)
            rows = cursor.all() if cursor.returns_rows else None
        engine.dispose()
        return rows

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def close(self):
        if self.process.poll() is None:
            self.kill()
        self._folder.cleanup()
