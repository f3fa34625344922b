"""Compresses what sockets send. A board differs little from the last, so it shrinks a lot."""

from collections.abc import Iterable
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

WINDOW_BITS = 14  # 16 KB, which holds a whole board
MEMORY_LEVEL = 5
MAX_INFLATED = 64 * 1024  # of a message that comes in


def accept(offers: Iterable[Any]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            bits = min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS)
            return PerMessageDeflateOfferAccept(
                offer,
                request_no_context_takeover=True,  # so that we need not remember what came in
                window_bits=bits,
                mem_level=MEMORY_LEVEL,
                max_message_size=MAX_INFLATED,
            )
    return None


def free_memory(protocol: Any) -> None:
    """Drops an idle socket's zlib streams. New ones refer to nothing earlier, which is allowed."""
    if deflate := protocol._perMessageCompress:
        deflate._compressor = None
        if not protocol.inside_message:
            deflate._decompressor = None
