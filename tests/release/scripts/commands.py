"""Runs `pyramid` command lines in one process, since starting one for each would take minutes."""

import io
import json
import runpy
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress

from exchange import answer


def run(line):
    command, _, typed = line.partition(" < ")
    output, errors = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    arguments, status = sys.argv, None
    sys.argv = ["pyramid", *shlex.split(command)]
    sys.stdin = io.StringIO("".join(f"{word}\n" for word in typed.split()))
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            runpy.run_module("pyramid_host", run_name="__main__")
        except SystemExit as stop:
            status = stop.code
    sys.argv = arguments
    output.seek(0)
    result = {"status": status, "text": output.read(), "errors": errors.getvalue()}
    with suppress(ValueError):
        result["json"] = json.loads(result["text"])
    return result


answer(lambda lines: {name: run(line) for name, line in lines.items()})
