import pytest

from tests.battles.phones import Phone, start
from tests.helpers import TUSKERS, give_army


@pytest.fixture
def rivals(stranger):
    return give_army(stranger, TUSKERS, name="Rivals")


@pytest.fixture
def battle(owner, army, rivals):
    """The Deep Hold, of 2,924 points, against Rivals, of 1,324, who begin with 800 for being the smaller."""
    return start(owner, army, link=f"http://testserver/r/{rivals.share_token}/")


@pytest.fixture
def phone(owner, battle):
    """That of the player who began the battle."""
    return Phone(owner, battle)


@pytest.fixture
def other_phone(stranger, battle):
    """That of the opponent, who has joined."""
    joined = Phone(stranger, battle)
    joined.join()
    return joined
