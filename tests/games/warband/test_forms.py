import pytest

from rules.engine.warband import Model
from tests.helpers import give_army, save


@pytest.fixture
def army(owner):
    return give_army(owner, {"models": [{"count": 2, "sv": 3, "abilities": ["Bold, but slow"]}]}, game="warband")


def saved_model(owner, unit, **typed):
    """Saves one line of the form, and returns its model as stored."""
    line = {**Model().model_dump(), "sv": "", "abilities": "", **typed}
    save(owner, unit, fields=["models"], **{f"model_{field}": value for field, value in line.items()})
    return unit.document["models"][0]


@pytest.mark.parametrize(("typed", "stored"), [("5", 5), ("5+", 5), ("", None), ("–", None), ("7+", None)])
def test_a_save_can_be_typed_as_it_is_printed(owner, unit, typed, stored):
    assert saved_model(owner, unit, sv=typed)["sv"] == stored


def test_abilities_are_parted_by_the_commas_outside_brackets(owner, unit):
    model = saved_model(owner, unit, abilities="Fear, Hatred (Elves, Orcs)")

    assert model["abilities"] == ["Fear", "Hatred (Elves, Orcs)"]


def test_an_imported_ability_keeps_its_comma_while_the_text_is_unchanged(owner, unit):
    assert saved_model(owner, unit, abilities="Bold, but slow")["abilities"] == ["Bold, but slow"]
