from random import Random
from types import SimpleNamespace

import pytest
from django.core.cache import caches
from django.utils import translation
from hypothesis import settings

from game import bots

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_slate():
    for name in ("default", "local"):
        caches[name].clear()
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """Deals and bots repeat from run to run."""
    rng = Random(0)
    fake_secrets = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("game.models.games.secrets", fake_secrets)
    monkeypatch.setattr("game.services.moves.random", SimpleNamespace(Random=lambda: Random(0)))


@pytest.fixture(scope="session")
def master():
    """Master, compiled."""
    bots.warm_up()
