import pytest

from tests.helpers import give_army, save


@pytest.fixture
def army(owner):
    return give_army(owner, {"special_rules": ["Hatred (Elves)"]}, game="world-of-legend")


def test_a_rule_takes_the_value_in_its_box(owner, unit):
    save(owner, unit, fields=["special_rules"], special_rules=["Hatred"], x_hatred="Orcs")

    assert unit.document["special_rules"] == ["Hatred (Orcs)"]


def test_a_rule_keeps_its_value_when_another_is_ticked(owner, unit):
    save(owner, unit, special_rules=["Fear", "Hatred"])

    assert unit.document["special_rules"] == ["Hatred (Elves)", "Fear"]


def test_armoured_hide_starts_at_1(owner, unit):
    save(owner, unit, special_rules=["Armoured Hide"])

    assert unit.document["special_rules"] == ["Armoured Hide (1)"]
