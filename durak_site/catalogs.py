"""Compiles the translations with Babel, so that nobody needs GNU gettext to build or run."""

from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def compile_catalogs() -> None:
    """Brings a checkout's .mo files up to date. A wheel has them built in."""
    if not (ROOT / "pyproject.toml").exists() or not find_spec("babel"):
        return
    for folder in ROOT.glob("game/locale/*/LC_MESSAGES"):
        sources, target = sorted(folder.glob("*.po")), folder / "django.mo"
        if not target.exists() or any(s.stat().st_mtime > target.stat().st_mtime for s in sources):
            _compile(sources, target)


def _compile(sources: list[Path], target: Path) -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalog, *others = (read_po(s.read_text("utf-8").splitlines()) for s in sources)
    for other in others:
        for message in other:
            if message.id:
                catalog[message.id] = message
    with target.open("wb") as file:
        write_mo(file, catalog)
