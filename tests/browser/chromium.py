"""Finds a Chromium for Playwright. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import Error, sync_playwright

SHELL = "chromium-headless-shell"  # a page costs a third as much, but it has no notifications
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def launch(playwright, whole=False, profile=None, **settings):
    """A browser, or with a `profile` folder a context that outlives it."""
    names = NAMES if whole else (SHELL, *NAMES)
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    for options in ({"executable_path": path}, {"channel": "chrome"}):
        try:
            if profile:
                return playwright.chromium.launch_persistent_context(profile, **options, **settings)
            return playwright.chromium.launch(**options)
        except Error:
            continue
    return None


def do_without():
    if os.environ.get("CI"):
        pytest.fail("CI must run the browser tests, and there is no Chromium")
    pytest.skip("NO BROWSER: install Chromium, or name it in CHROMIUM, to run these tests")


def is_available():
    with sync_playwright() as playwright:
        return launch(playwright) is not None


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(f"apt-get update -qq && apt-get install -y -qq chromium {SHELL}", shell=True)
    if not is_available():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__" and not is_available():
    install()
    if not is_available():
        print("\n*** NO BROWSER could be installed: the browser tests will be SKIPPED. ***\n")
