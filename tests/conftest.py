import pytest
from hypothesis import settings

from benchmarks.shared import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip(f"no public data at {SHARED}; set NEXTBEST_SHARED")
    return SHARED
