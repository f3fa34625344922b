import pytest
from django.core.cache import caches
from django.utils import translation
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_slate():
    for name in ("default", "local"):
        caches[name].clear()
    yield
    translation.deactivate()
