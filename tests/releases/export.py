"""The files of a commit, in a folder that lasts for a `with` block."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.server import ROOT


@contextmanager
def exported(commit):
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tempfile.TemporaryDirectory(prefix="durak-release-") as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)
