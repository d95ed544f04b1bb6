import asyncio

import pytest


@pytest.fixture(scope="module", autouse=True)
def _no_running_loop():
    """Playwright leaves its loop marked as running, and async fixtures would refuse to start."""
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)
