"""Puts the compiled translations, the templates and the static files into the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "durak_site/catalogs.py")))["compile_catalogs"]()
        if version != "editable":
            for folder in ("templates", "static"):
                build_data["force_include"][folder] = f"durak_site/{folder}"
