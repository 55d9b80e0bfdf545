import pytest

from tests.browser.battle_engine.script import script_in


@pytest.fixture(scope="module")
def script(chromium):
    with script_in(chromium) as script:
        yield script
