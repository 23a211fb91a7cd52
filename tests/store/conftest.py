import pytest

from pyramid_host import Library
from pyramid_host._cli import main
from pyramid_host._sim import Simulator


@pytest.fixture
def sim():
    with Simulator(seed=5) as simulator:
        yield simulator


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Also the default one, so that no test can reach the real data folder."""
    monkeypatch.setenv("PYRAMID_LIBRARY", str(tmp_path / "library"))
    return Library()


@pytest.fixture
def cli(library, capsys):
    """Runs a command, and returns its exit code, its output and its errors."""
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())
