"""Finds the programs that tests need, installing those that can be had into the git-ignored .tools/."""

import io
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

from filelock import FileLock

from pyramid_host._site.tools import MICROPYTHON_VERSION, TOOLS, Unavailable, conda, npm, once
from pyramid_host._site.tools import node as node
from pyramid_host._site.tools import wasm_build as wasm_build

from . import ROOT

CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def unix_port() -> Path:
    folder = once(f"micropython-{MICROPYTHON_VERSION}", conda(f"micropython=={MICROPYTHON_VERSION}"))
    return folder / "bin" / "micropython"


def node_modules() -> Path:
    """The packages of package-lock.json. They are at the root, where ESLint's settings look for them."""
    folder, pinned = ROOT / "node_modules", (ROOT / "package-lock.json").read_bytes()
    installed = folder / ".installed"
    TOOLS.mkdir(exist_ok=True)
    with FileLock(TOOLS / "node_modules.lock"):
        if not installed.exists() or installed.read_bytes() != pinned:
            done = npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--loglevel=error")
            if done.returncode:
                raise Unavailable(f"npm cannot install package-lock.json: {done.stderr.strip()}")
            installed.write_bytes(pinned)
    return folder


def chromium() -> Path:
    for name in (os.environ.get("CHROMIUM"), *CHROMIUM_NAMES):
        if name and (found := shutil.which(name)):
            return Path(found)
    raise Unavailable("Chromium is not on PATH: install it, or name it in $CHROMIUM")


def valgrind() -> Path:
    if found := shutil.which("valgrind"):
        return Path(found)
    raise Unavailable("valgrind, which counts the instructions behind board estimates, is not on PATH")


def checkout(commit: str) -> Path:
    """The files of one of this repository's own commits."""

    def unpack(folder: Path) -> None:
        try:
            packed = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            raise Unavailable(f"commit {commit[:7]} needs git and a clone with the whole history") from None
        with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # absent before Python 3.11.4
            archive.extractall(folder)

    return once(f"commit-{commit[:7]}", unpack)
