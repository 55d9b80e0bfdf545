import pytest

from rules.engine.legions.rulings import RULINGS
from rules.models import Trait

pytestmark = pytest.mark.django_db


def found(client, query):
    tables = client.get("/reference/", {"q": query}).context["tables"]
    return [str(row.name) for table in tables for row in table.rows]


def test_search_covers_every_section(client):
    assert found(client, "catapult heavy") == ["Heavy Catapult", "The Heavy Catapult’s price"]
    assert found(client, "HEAVY ARMOR") == ["Heavy Armour", "Heavy Barding", "Armour of Protection"]
    assert "Nothing in the reference matches" in client.get("/reference/", {"q": "zzz"}).text


def test_it_is_drawn_from_the_live_catalogue(client):
    Trait.objects.create(name="Woodwise", points=7, summary="At home among trees.")
    assert found(client, "trees custom 7") == ["Woodwise"]


def test_every_ruling_has_its_anchor(client):
    page = client.get("/reference/rulings/").text
    assert [key for key in RULINGS if f'id="{key}"' in page] == list(RULINGS)
    assert len(RULINGS) == 25


@pytest.mark.parametrize(
    ("figures", "answer"),
    [
        ({"might": 12, "close": 24, "long": 48, "close_hits": "d6-1", "long_hits": "D6-2"}, "378 <small>"),
        ({"might": 4, "close": 12}, "14 <small>"),
        ({"might": 4}, "Give a close range"),
        ({"might": "x", "close": 12}, "Might: Enter a whole number"),
        ({"might": 4, "close": 12, "close_hits": "many"}, "is not a roll"),
    ],
)
def test_the_weapon_calculator(client, figures, answer):
    assert answer in client.get("/reference/weapons/", figures, headers={"HX-Target": "weapon-price"}).text
