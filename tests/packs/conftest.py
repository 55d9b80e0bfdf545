import pytest

from tests.packs.writing import pick, written


@pytest.fixture
def organiser(stranger):
    return stranger


@pytest.fixture
def pack(organiser):
    """The organiser's Winter Open, of 4,000 points."""
    return written(organiser)


@pytest.fixture
def follower(owner, army, pack):
    """The owner's army of 2,924 points, which follows that pack and is legal under it."""
    pick(owner, army, pack.token)
    return army
