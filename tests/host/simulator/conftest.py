import itertools
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from textwrap import dedent

import pytest

from pyramid_host._simulator import Simulator

_IDLE_LOOP = """
import select, time
select.poll().ipoll(0)
while True:
    time.sleep_ms(4)
"""


@pytest.fixture
def boot(tmp_path):
    """Boots a firmware of a few lines, which then idles. `files` are its other modules, by path."""
    numbers = itertools.count()
    with ExitStack() as stack:

        def boot(code="", files=None, **options):
            sources = {}
            for name, text in {"main.py": dedent(code) + _IDLE_LOOP, **(files or {})}.items():
                sources[name] = tmp_path / f"source{next(numbers)}.py"
                sources[name].write_text(text)
            return stack.enter_context(Simulator(sources=sources, **options))

        yield boot


class Session:
    """`pyramid sim` as a process of its own, on a computer with no desktop."""

    def __init__(self, arguments, environment):
        unset = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "PYTHONUNBUFFERED")
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pyramid_host", "sim", *map(str, arguments)],
            env={name: value for name, value in os.environ.items() if name not in unset} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.greeting = ""

    def await_greeting(self):
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.greeting += line
        self.url, self.port = re.search(r"http://127\.0\.0\.1:(\d+)/", self.greeting).group(0, 1)

    def close(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*arguments, port=0, data=tmp_path / "device", browser=False, **environment):
            options = ["--http-port", port, *(["--data", data] if data else [])]
            session = Session([*arguments, *options, *([] if browser else ["--no-browser"])], environment)
            stack.callback(session.close)
            session.await_greeting()
            return session

        yield start
