import pytest

from tests.events.club import Club


@pytest.fixture
def club(db):
    return Club("Ann Bo Cy Di")


@pytest.fixture
def playing(db):
    """Ann and Bo have handed in armies, which are revealed, and are in their first game."""
    club = Club("Ann Bo")
    for player in club.players.values():
        player.hand_in()
    club.start_round(reveal="on")
    return club
