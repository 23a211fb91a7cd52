import pytest

from pyramid_host._sim import Simulator


@pytest.fixture
def sim():
    with Simulator(seed=1) as simulator:
        yield simulator
