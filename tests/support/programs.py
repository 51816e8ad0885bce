"""Other people's programs that the tests run."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest


def missing(reason):
    """Skip the test, unless this is CI, which has installed everything."""
    (pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip)(reason)


def program(name, package=None, how=None):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    how = how or f"apt-get install {package or name}"
    return found or missing(f"{name} is not installed: `{how}`.")


@contextmanager
def listening(command, port, **options):
    """A server, once it accepts connections on loopback."""
    with subprocess.Popen(command, **options) as process:
        try:
            deadline = time.monotonic() + 30
            while not _accepts(port):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.02)
            yield process
        finally:
            process.terminate()


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def without_root_powers():
    """What to put before a command so that files' permissions bind it, as they do not bind root."""
    if os.geteuid():
        return []
    return [program("setpriv", "util-linux"), "--bounding-set=-dac_override,-dac_read_search"]
