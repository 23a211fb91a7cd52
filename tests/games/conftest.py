import io

import pytest

from pyramid_host._cli import main


@pytest.fixture
def pyramid(capsys, monkeypatch, tmp_path):
    """Runs the command with `typed` piped in. Returns its status, its output and its errors."""
    monkeypatch.setattr("platformdirs.user_state_path", lambda *names, **options: tmp_path / "state")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
