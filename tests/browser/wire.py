"""A relay on loopback between the browser and a server. It counts bytes, and can cut them off."""

import socket
import threading
from contextlib import suppress
from math import inf


class Wire:
    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.port, self.received, self.cut_at = port, 0, inf
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(
                    target=self._relay, args=[self.listener.accept()[0]], daemon=True
                ).start()

    def _relay(self, browser):
        with browser, suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as site:
            threading.Thread(target=self._copy, args=[browser, site, False], daemon=True).start()
            self._copy(site, browser, True)

    def _copy(self, source, target, counted):
        with suppress(OSError):
            while (data := source.recv(65536)) and self.received < self.cut_at:
                self.received += counted * len(data)
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
