import pytest

from tests.commands import set_field
from tests.helpers import give_army


@pytest.fixture
def army(owner):
    return give_army(owner, {"models": [{"count": 2, "sv": 3, "abilities": ["Bold, but slow"]}]}, game="warband")


def saved_model(owner, unit, **typed):
    """Types in the unit's one row, and returns its model as stored."""
    for field, text in typed.items():
        set_field(owner, unit, field, rows="models", row="0of1", text=text, was="Bold, but slow")
    return unit.document["models"][0]


@pytest.mark.parametrize(("typed", "stored"), [("5", 5), ("5+", 5), ("", None), ("–", None), ("7+", None)])
def test_a_save_can_be_typed_as_it_is_printed(owner, unit, typed, stored):
    assert saved_model(owner, unit, sv=typed)["sv"] == stored


def test_abilities_are_parted_by_the_commas_outside_brackets(owner, unit):
    model = saved_model(owner, unit, abilities="Fear, Hatred (Elves, Orcs)")

    assert model["abilities"] == ["Fear", "Hatred (Elves, Orcs)"]


def test_an_imported_ability_keeps_its_comma_while_the_text_is_unchanged(owner, unit):
    assert saved_model(owner, unit, abilities="Bold, but slow")["abilities"] == ["Bold, but slow"]
