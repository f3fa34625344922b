import os

import pytest

from tests.daemons import Postgres, Redis, program


def require(name):
    if not program(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return program(name)


@pytest.fixture(scope="session")
def postgres():
    require("initdb")
    with Postgres() as running:
        yield running


@pytest.fixture
def redis():
    require("redis-server")
    with Redis() as running:
        yield running


@pytest.fixture
def nginx():
    return require("nginx")
