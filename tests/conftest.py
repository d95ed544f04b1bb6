import pytest
from helpers import Shop
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100
)
settings.load_profile("seeded")


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "work space é")


@pytest.fixture(params=["2", "3"])
def python(request):
    return request.param
