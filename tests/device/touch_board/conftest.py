import pytest

from pyramid_host._simulator import Simulator


@pytest.fixture
def cyd():
    with Simulator(board="cyd") as sim:
        yield sim
