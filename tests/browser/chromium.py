"""Finds a Chromium for Playwright. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

SHELL = "chromium-headless-shell"  # a page costs a third as much, but it has no notifications
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def launch(playwright, whole=False):
    names = NAMES if whole else (SHELL, *NAMES)
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    for options in ({"executable_path": path}, {"channel": "chrome"}):
        try:
            return playwright.chromium.launch(**options)
        except Error:
            continue
    return None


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
