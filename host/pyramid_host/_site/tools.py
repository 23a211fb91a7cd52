"""Fetches MicroPython's WebAssembly build, and Node if need be, into a checkout's git-ignored .tools/."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parents[3]
TOOLS = ROOT / ".tools"
MICROPYTHON_VERSION = "1.29.0"
WASM_PACKAGE = f"@micropython/micropython-webassembly-pyscript@{MICROPYTHON_VERSION}-6"
WASM_SHA256 = "416fd43c3ff9c60c871e520cda90e725ad866339b5f59668ef79388330454444"
OLDEST_NODE = (20, 19)  # that ESLint runs on


class Unavailable(Exception):
    """A program cannot be had on this machine. Tests skip with the message."""


def node() -> Path:
    """The machine's Node if it is new enough and has npm, or else our own."""
    found = shutil.which("node")
    if found and shutil.which("npm"):
        version = subprocess.run([found, "--version"], capture_output=True, text=True).stdout
        if version.startswith("v") and tuple(map(int, version[1:].split(".")[:2])) >= OLDEST_NODE:
            return Path(found)
    return once("node", conda("nodejs>={}.{}".format(*OLDEST_NODE))) / "bin" / "node"


def npm(*arguments: str, cwd: Path = ROOT, quiet: bool = True) -> subprocess.CompletedProcess[str]:
    path = f"{node().parent}{os.pathsep}{os.environ['PATH']}"
    command = [shutil.which("npm", path=path) or "npm", *arguments]
    return subprocess.run(command, cwd=cwd, env=os.environ | {"PATH": path}, capture_output=quiet, text=True)


def wasm_build() -> Path:
    """The JavaScript module of the makers' WebAssembly build, whose words are 32 bits like the board's."""
    return once(f"wasm-{MICROPYTHON_VERSION}", _unpack_wasm) / "micropython.mjs"


def once(name: str, install: Callable[[Path], None]) -> Path:
    """The folder that `install` fills. Parallel test workers wait for whichever comes first."""
    folder = TOOLS / name
    finished = folder / ".installed"
    if not finished.exists():
        TOOLS.mkdir(exist_ok=True)
        with FileLock(TOOLS / f"{name}.lock"):
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                install(folder)
                finished.touch()
    return folder


def conda(spec: str) -> Callable[[Path], None]:
    async def solve_and_install(folder: Path) -> None:
        import rattler

        machine = rattler.VirtualPackage.detect()
        packages = await rattler.solve(["conda-forge"], [spec], virtual_packages=machine)
        await rattler.install(packages, folder, show_progress=False)

    def install(folder: Path) -> None:
        try:
            asyncio.run(solve_and_install(folder))
        except Exception as error:  # rattler's errors share no base class
            raise Unavailable(f"cannot install {spec} from conda-forge: {error}") from error

    return install


def _unpack_wasm(folder: Path) -> None:
    packed = npm("pack", "--loglevel=error", WASM_PACKAGE, cwd=folder)
    if packed.returncode:
        raise Unavailable(f"npm cannot fetch {WASM_PACKAGE}: {packed.stderr.strip()}")
    (archive,) = folder.glob("*.tgz")
    if hashlib.sha256(archive.read_bytes()).hexdigest() != WASM_SHA256:
        raise Unavailable(f"{WASM_PACKAGE} does not have the pinned SHA-256")
    with tarfile.open(archive) as package:
        for name in ("micropython.mjs", "micropython.wasm"):
            member = package.extractfile(f"package/{name}")
            assert member, "the pinned package has it"
            (folder / name).write_bytes(member.read())
    archive.unlink()
