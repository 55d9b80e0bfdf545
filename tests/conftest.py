import gc
import sqlite3

import pytest
from django.core.cache import cache
from django.db import connection
from django.middleware import csrf
from django.test import Client, TransactionTestCase
from django.utils import translation
from django.utils.crypto import get_random_string
from hypothesis import HealthCheck, settings

from tests.helpers import TUSKERS, WARRIORS, give_army
from tests.made_up_language import LANGUAGE, write_catalogue

gc.set_threshold(50_000)  # as the server has it: collecting as often as Python would slows every request

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _patient_solver(monkeypatch):
    """So that no test depends on how fast the planner runs."""
    monkeypatch.setattr("rules.engine.legions.planner.solver.TIME_LIMIT", 600)


@pytest.fixture(autouse=True)
def _tokens_that_spell_nothing(monkeypatch):
    """Every page has a random CSRF token, which now and then would hold a name that a test says is not on the page."""
    monkeypatch.setattr(csrf, "_get_new_csrf_string", lambda: get_random_string(csrf.CSRF_SECRET_LENGTH, "aq"))


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """After a test that commits, Django would empty the database and seed it again. Putting back a copy is quicker."""
    if connection.vendor != "sqlite":
        yield
        return
    seeded = sqlite3.connect(":memory:")
    with django_db_blocker.unblock():
        connection.ensure_connection()
        connection.connection.backup(seeded)

    def put_back(_test_case):
        connection.ensure_connection()
        seeded.backup(connection.connection)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", put_back)
        yield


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


@pytest.fixture
def friend(army):
    """Somebody else who can edit the army."""
    client = Client()
    client.post(f"/e/{army.edit_token}/")
    return client


@pytest.fixture(scope="session")
def made_up_locale_paths(tmp_path_factory):
    return write_catalogue(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def made_up_language(settings, made_up_locale_paths):
    """Makes it the reader's language. See tests/made_up_language.py."""
    settings.LOCALE_PATHS = made_up_locale_paths
    settings.LANGUAGES = [*settings.LANGUAGES, (LANGUAGE, "Made up")]
    settings.LANGUAGE_CODE = LANGUAGE  # for a request that asks for none
    with translation.override(LANGUAGE):
        yield
