import subprocess
import sys
from pathlib import Path

import pytest

from game.bots import warm_up
from game.bots.master import compiling


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    """The function without its memory, for a kernel of one file."""
    (tmp_path / "kernel").mkdir()
    (tmp_path / "kernel/rules.py").write_text("LIMIT = 6")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: compiling.cache_folder.__wrapped__(tmp_path)


def test_an_edit_to_any_kernel_file_leaves_the_old_cache_behind(cache_folder, tmp_path):
    before = cache_folder()
    assert cache_folder() == before
    (tmp_path / "kernel/rules.py").write_text("LIMIT = 5")
    assert cache_folder() != before


def test_a_cache_that_cannot_be_made_falls_back_to_a_temporary_one(cache_folder, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert cache_folder().is_dir()


def test_a_later_process_compiles_nothing():
    warm_up()
    code = """
from numba.core import event
from game.bots import is_ready, warm_up
with event.install_recorder("numba:compile") as compiles:
    print(is_ready("master"), warm_up(), is_ready("master"), len(compiles.buffer))
"""
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert printed == "False None True 0\n"
