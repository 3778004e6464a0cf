"""Finds a Chrome or Chromium, and gets one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find(playwright: Playwright) -> str | None:
    candidates = (os.environ.get("CHROME", ""), *NAMES, playwright.chromium.executable_path)
    return next((found for name in candidates if name and (found := shutil.which(name))), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=ensure(playwright), args=flags)


def apt_install(*packages: str) -> bool:
    if not Path("/etc/debian_version").exists():
        return False
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    commands = (["apt-get", "update", "-q"], ["apt-get", "install", "-q", "-y", "--no-install-recommends", *packages])
    return all(subprocess.run([*as_root, *command], check=False).returncode == 0 for command in commands)


def ensure(playwright: Playwright) -> str:
    if not find(playwright):
        print("No Chrome or Chromium was found. Getting Playwright's...", flush=True)
        download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(download, check=False).returncode:
            print("That failed. Getting Debian's...", flush=True)
            apt_install("chromium", "fonts-dejavu-core")
    return find(playwright) or sys.exit("Install Chrome or Chromium, or set CHROME to its path.")


if __name__ == "__main__":
    with sync_playwright() as running:
        ensure(running)
