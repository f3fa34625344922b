"""The real `durak` server, in a process of its own on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, command=(sys.executable, "-m", "durak_site"), cwd=ROOT, **settings):
        self.port, self.command, self.cwd = free_port(), command, cwd
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(folder, f"server-{self.port}.log")
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        own = {
            "DURAK_DATA_DIR": str(folder),
            "DURAK_PACE": "0",
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        self.environment = inherited | own | settings

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                env=self.environment,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        for _ in range(600):
            try:
                urlopen(f"{self.url}/healthz").close()
                return self
            except (URLError, ConnectionError):
                assert self.process.poll() is None, self.log.read_text()
                time.sleep(0.1)
        raise AssertionError(f"the server did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()
