import os
import sys

import pytest
from helpers import Shop
from hypothesis import settings

# Many containers set this. Each of the hundreds of `golf` runs would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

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
