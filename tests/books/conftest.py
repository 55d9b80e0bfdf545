import pytest

from armybuilder.models import Army
from tests.helpers import AWKWARD, MAGE_TYPE, WARRIOR_TYPE, give_army


@pytest.fixture
def own_list(owner):
    """The owner's list of two troop types: a Seer, then Dwarf Warriors."""
    return give_army(owner, MAGE_TYPE, WARRIOR_TYPE, type="list", name=AWKWARD)


@pytest.fixture
def starter(db):
    return Army.objects.get(starter="dwarf-holds")
