"""Daphne stores a request's whole body before the site sees it. This hangs up on huge ones."""

from typing import Any

from daphne import http_protocol

CUT_OFF = 1024 * 1024  # smaller bodies that are over the limit get the site's own message
_ANSWER = b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    received = 0
    channel: Any

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._refuse_over_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if not self._refuse_over_limit(self.received):
            super().handleContentChunk(data)

    def _refuse_over_limit(self, size: int) -> bool:
        if size > CUT_OFF and not self.channel.transport.disconnecting:
            self.channel.transport.write(_ANSWER)
            self.channel.transport.loseConnection()
        return size > CUT_OFF


def cut_off_huge_bodies() -> None:
    http_protocol.WebRequest = BoundedRequest
