"""Installs Firefox, WebKitGTK and their drivers where they are missing. Selenium can't drive Playwright's builds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PACKAGES = {"firefox-esr": ("firefox", "firefox-esr"), "webkit2gtk-driver": ("WebKitWebDriver",), "xvfb": ("Xvfb",)}
GECKO = Path(sys.prefix) / "gecko"
HOW = "These are missing, and couldn't be installed. Install them with your package manager, by their Debian names: "


def find(package):
    return next(filter(None, map(shutil.which, PACKAGES[package])), None)


def geckodriver():
    """None leaves it to Selenium, which downloads one."""
    return shutil.which("geckodriver") or shutil.which(GECKO / "bin" / "geckodriver")


def _missing():
    return [package for package in PACKAGES if not find(package)]


def install():
    if _missing() and shutil.which("apt-get"):
        root = [] if os.geteuid() == 0 else ["sudo"]
        apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=False)
        subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *_missing()], check=False)
    if _missing():
        sys.exit(HOW + ", ".join(_missing()))
    # Debian has no geckodriver.
    if not geckodriver() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-qy", "-p", GECKO, "-c", "conda-forge", "geckodriver"], check=True)
