import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import HealthCheck, settings

from tests.helpers import TUSKERS, WARRIORS, give_army

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def owner(db):
    return Client()


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture
def army(owner):
    """A legal army of the owner's: two copies of the Warriors, and the Tuskers."""
    return give_army(owner, {**WARRIORS, "copies": 2}, TUSKERS, name="The Deep Hold")


@pytest.fixture
def unit(army):
    return army.units.last()
