"""Finds what a browser needs by playing there, and packs it. `pack.js` runs this under Pyodide.

Whatever the rehearsals import or open goes in, and so does every template and the whole of each
of our packages that they touch, since a rare branch may want more of them.
"""

import sys
from typing import Any

APP, LIBRARY = "/app/", f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip"
GAMES = (
    {"opponent": "sirius", "transfer": "on", "show_trump": "on"},
    {"opponent": "glafira", "seats": "4", "teams": "on"},
    {"opponent": "bublik", "seats": "3"},
)


def pack(kernel: object) -> None:
    """Writes /library.zip, which is Python's own, and /app.pack, which the worker unpacks."""
    opened = set()
    sys.addaudithook(lambda event, about: opened.add(str(about[0])) if event == "open" else None)
    _rehearse(kernel)
    imported = {
        module.__spec__.origin
        for module in list(sys.modules.values())
        if getattr(module, "__spec__", None) and module.__spec__ and module.__spec__.origin
    }
    _write(imported | opened)


def _rehearse(kernel: object) -> None:
    import traceback

    from . import boot

    boot.prepare("{}")
    boot.attach(kernel)
    for language, fields in zip(boot.SITE["languages"], GAMES, strict=False):
        boot.rehearse(language, fields, most=40, hints="seats" not in fields)
    try:
        boot.answer("")
    except ValueError as error:  # the browser's console must be able to show one
        traceback.format_exception(error)


def _write(used: set[str]) -> None:
    import json
    import zipfile
    from pathlib import Path

    with zipfile.ZipFile(LIBRARY) as whole, zipfile.ZipFile("/library.zip", "w") as part:
        for name in sorted(whole.namelist()):
            if f"{LIBRARY}/{name}" in used:
                part.writestr(zipfile.ZipInfo(f"{name}c"), _compiled(name, whole.read(name)))

    paths = {Path(name) for name in used if name.startswith(APP) and Path(name).is_file()}
    paths = {path for path in paths if path.suffix != ".pyc"}
    packages = {path.parent for path in paths if path.is_relative_to(f"{APP}game")}
    paths |= {path for package in packages - {Path(APP, "game/local")} for path in package.glob("*.py")}
    paths |= {p for p in Path(APP, "templates").rglob("*.html") if p.parent.name in _folders(paths)}
    files = {}
    for path in sorted(paths):
        name, data = str(path), path.read_bytes()
        files |= {f"{name}c": _compiled(name, data)} if path.suffix == ".py" else {name: data}
    index = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    Path("/app.pack").write_bytes(b"".join([index, b"\n", *files.values()]))


def _folders(paths: "set[Any]") -> set[str]:
    return {path.parent.name for path in paths if path.suffix == ".html"}


def _compiled(name: str, source: bytes) -> bytes:
    """Bytecode with no docstrings and no table of columns, which is a third of its packed size."""
    import marshal
    from importlib.util import MAGIC_NUMBER
    from types import CodeType

    def bare(code: CodeType) -> CodeType:
        inner = tuple(bare(c) if isinstance(c, CodeType) else c for c in code.co_consts)
        return code.replace(co_consts=inner, co_linetable=b"")

    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(bare(code))
