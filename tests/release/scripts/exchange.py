"""A script's side of `Version.run`: JSON in, JSON out, and proof of whose code gave the answer."""

import json
import sys
from pathlib import Path

_PACKAGES = ("pyramid_host", "pyramid_device", "pyramid_rules", "tests")


def answer(work):
    result = work(json.load(sys.stdin))
    root = Path(sys.argv[1])
    assert "pyramid_host" in sys.modules
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in _PACKAGES and (file := getattr(module, "__file__", None)):
            # The releases lie in a folder of the checkout, so being somewhere under the root is not enough.
            homes = (root / "host", root / "firmware", root / "tests")
            assert any(map(Path(file).is_relative_to, homes)), f"{name} came from {file}, not from {root}"
    json.dump(result, sys.stdout)
