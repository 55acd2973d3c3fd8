"""The program in a process forked from one that has imported it, which saves seconds a start."""

import multiprocessing
import os
import subprocess
import sys


class Forked:
    """As much of Popen as the tests use."""

    def __init__(self, arguments, env, cwd, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded"])
        self._process = context.Process(target=_run, args=(arguments, env, cwd, log))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        self.terminate = self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("hemloch", timeout)
        return self.poll()


def _run(arguments, env, cwd, log):
    from hemloch.cli.main import main

    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["hemloch", *arguments]
    main()
