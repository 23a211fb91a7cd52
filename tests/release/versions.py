"""The releases, and a way to run any version's code in a process that sees no other."""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

RELEASES = {
    "0.1.0": "0594685912fcf9a81edb12d825133f54bb081f2e",
    "0.2.0": "426958788ea051f3f0565be653cb4b3f95131ac7",  # it calls itself 0.1.0
}
*_EARLIER, LATEST = RELEASES
every_release = pytest.mark.parametrize(
    "release", [*(pytest.param(name, marks=pytest.mark.long) for name in _EARLIER), LATEST], indirect=True
)

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Served:
    url: str
    port: str


@dataclass(frozen=True)
class Version:
    name: str
    root: Path

    def run(self, script, folder, given=None):
        """What a script of `scripts/` returns, when run in `folder` on this version's code."""
        done = subprocess.run(
            [sys.executable, HERE / "scripts" / f"{script}.py", self.root],
            input=json.dumps(given),
            capture_output=True,
            text=True,
            cwd=folder,
            env=self._environment(folder),
        )
        assert done.returncode == 0, f"{script} failed on {self.name}:\n{done.stderr}"
        return json.loads(done.stdout)

    def pyramid(self, folder, lines, port=""):
        """The answer to each named command line, in turn. `< A B` at its end types the lines A and B."""
        named = {name: line.replace("PORT", shlex.quote(port)) for name, line in lines.items()}
        return self.run("commands", folder, named)

    @contextmanager
    def running(self, folder, *arguments):
        """A command that serves a page. Gives what it said at its start."""
        command = [sys.executable, "-m", "pyramid_host", *arguments, "--http-port", "0", "--no-browser"]
        environment = self._environment(folder)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder, env=environment) as run:
            try:
                said = ""
                while "Ctrl-C" not in said:
                    line = run.stdout.readline()
                    assert line, f"{arguments[0]} of {self.name} stopped after saying {said!r}"
                    said += line
                yield said
            finally:
                run.terminate()
                run.communicate()
        assert run.returncode == 0

    @contextmanager
    def serve(self, device, *options, serial=None):
        """This version's firmware, running on a simulator's data folder."""
        serial = serial or device / "port"  # a pty: pyserial sleeps for 0.3 s on closing a socket
        with self.running(device, "sim", "--data", device, "--serial", serial, *options) as said:
            yield Served(address_in(said), re.search(rf"{re.escape(str(serial))}\S*", said)[0])

    def _environment(self, folder):
        # Each version brings its own inside.py, but for the first release, which had none.
        inside = HERE / "v0_1_0" if self.name == "0.1.0" else self.root / "tests" / "release"
        path = [self.root / "host", self.root / "firmware", self.root, inside]
        return os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, path)),
            "PYRAMID_LIBRARY": "library",
            "PYTHONDONTWRITEBYTECODE": "",  # or each of the many processes would compile it all again
            "HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "XDG_STATE_HOME": str(folder),
            "PYRAMID_STATE": str(folder / "state"),
        }


TODAY = Version("today", HERE.parents[1])


def address_in(said):
    return re.search(r"http://[\w.:]+", said)[0]


def at_once(work, cases):
    """Each case's result. A served device runs in real time, so most of its time is spent waiting."""
    with ThreadPoolExecutor(len(cases)) as pool:
        return list(pool.map(work, cases))
