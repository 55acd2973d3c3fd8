"""Finding the outside programs that some tests need."""

import glob
import os
import shutil
import socket
import subprocess
import time

import pytest


def find_program(*names, also=()):
    """The first program found. Without one the test is skipped, which CI counts as a failure."""
    places = [os.environ["PATH"], *(p for pattern in also for p in sorted(glob.glob(pattern)))]  # noqa: PTH207
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(places)):
            return found
    pytest.skip(f"{names[-1]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def make_certificate(folder):
    """`fullchain.pem` and `privkey.pem`, for 127.0.0.1."""
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    options += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    command = [find_program("openssl"), *options.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def eventually(check, seconds=60):
    """Poll until `check` returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "the awaited thing never happened"
        time.sleep(0.03)
    return value
