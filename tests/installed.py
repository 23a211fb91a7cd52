"""A CI step: install from a wheel and from a git URL into clean environments, and use the product there.

The git URL installs what is committed. Dependencies are resolved afresh, as they are for a user.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from tests.host.flash.boards import real_repl
from tests.support import ROOT
from tests.support.micropython import UnixPort

_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")
}
_TIMEOUT_S = 300


class Installation:
    def __init__(self, folder: Path, requirement: str) -> None:
        self.folder = folder
        venv.create(folder / "environment", symlinks=True)
        self.python = folder / "environment" / "bin" / "python"
        self.command = self.python.with_name("pyramid")
        pip(["--python", self.python], "install", requirement)

    def run(self, *command: object, status: int = 0) -> str:
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env=_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_TIMEOUT_S,
        )
        assert done.returncode == status, f"{command} exited with {done.returncode}:\n{done.stderr}"
        return done.stdout + done.stderr

    def pyramid(self, *arguments: object, status: int = 0) -> str:
        return self.run(self.command, *arguments, status=status)

    @contextmanager
    def simulator(self, *arguments: object):
        """Runs `pyramid sim`, and yields the address of its page."""
        command = [self.command, "sim", "--no-browser", *map(str, arguments)]
        with subprocess.Popen(
            command, cwd=self.folder, env=_ENVIRONMENT, stdout=subprocess.PIPE, text=True
        ) as sim:
            try:
                yield re.search(r"http://\S+", sim.stdout.readline())[0]
            finally:
                sim.terminate()


def pip(options: list[object], *arguments: object) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *options, *arguments]
    subprocess.run([str(word) for word in command], check=True, env=_ENVIRONMENT)


def check_sim_and_sync(installed: Installation) -> None:
    (installed.folder / "script").write_text("tap capstone\nwait 1000\nshow\nshot panel.png\n")
    shown = json.loads(installed.pyramid("sim", "--script", "script", "--data", "device"))
    die = re.fullmatch(r"([A-Z]+ [123])", shown["text"][0].strip())[1]
    assert (installed.folder / "panel.png").read_bytes().startswith(b"\x89PNG")
    with installed.simulator("--data", "device", "--serial", "port") as address:
        local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        page = local.open(address).read().decode()
        assets = re.findall(r'(?:src|href)="(?!data:|#)([^":]+)"', page)
        assert assets and all(local.open(urljoin(address, asset)).read() for asset in assets)
        installed.pyramid("sync", "--port", "port", "--library", "library")
    (record,) = (installed.folder / "library").glob("*.txt")
    assert f"roll {die.lower()}" in record.read_text()


def check_flash(installed: Installation) -> None:
    """With no ESP32, `pyramid flash` gets as far as a real REPL, and refuses it as the wrong chip."""
    (installed.folder / "board").mkdir()
    with real_repl(UnixPort(), installed.folder / "board") as port:
        assert "this board is a 'linux" in installed.pyramid("flash", "--port", port, status=1)
    installed.run(installed.python, "-m", "esptool", "version")


def check_play(installed: Installation) -> None:
    for game in ("camel-up", "camper-damper", "sasquatch", "bikepacking"):
        installed.pyramid("play", game, "--watch", "--seed", 1, "--bots", "random", "--save", f"{game}.txt")
        assert json.loads(installed.pyramid("replay", f"{game}.txt", "--json"))["winners"]


def check_odds(installed: Installation) -> None:
    odds = json.loads(installed.pyramid("odds", "1:RGBY 12:P 15:K 16:W dice=PX", "--json"))
    assert odds["first"]["P"] == "1"


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="installed-") as name:
        scratch = Path(name)
        pip([], "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        (wheel,) = scratch.glob("*.whl")
        for source, requirement in (("wheel", str(wheel)), ("git", f"git+{ROOT.as_uri()}")):
            installed = Installation(scratch / source, requirement)
            for check in (check_sim_and_sync, check_flash, check_play, check_odds):
                check(installed)
                print(f"ok  {source}: {check.__name__.removeprefix('check_').replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main()
