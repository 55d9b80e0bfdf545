import pytest

from armybuilder.models import Army
from tests.books.test_editions import publish
from tests.books.test_lists import add
from tests.helpers import MAGE_TYPE, WARRIOR_TYPE, give_army


@pytest.fixture
def book(stranger):
    """Somebody else's, published: a Seer, and Dwarf Warriors on four stands."""
    book = give_army(stranger, MAGE_TYPE, WARRIOR_TYPE, type="list", name="Holds")
    publish(stranger, book)
    return book


@pytest.fixture
def built(owner, book):
    """The owner follows the book, and has an army with two units of its Warriors."""
    army = Army.objects.get(slug=owner.post(f"/r/{book.share_token}/build/").url.split("/")[2])
    for _ in range(2):
        add(owner, army, book, book.units.last())
    return army
