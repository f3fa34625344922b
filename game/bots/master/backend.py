"""Where the kernel runs: under Numba on a server, and as WebAssembly in a browser."""

import sys

if sys.platform == "emscripten":
    from . import hosted as backend
else:
    from . import native as backend

__all__ = ["backend"]
