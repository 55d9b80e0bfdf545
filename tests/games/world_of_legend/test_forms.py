import pytest

from tests.commands import choose, set_field
from tests.helpers import give_army


@pytest.fixture
def army(owner):
    return give_army(owner, {"special_rules": ["Hatred (Elves)"]}, game="world-of-legend")


def test_a_rule_takes_the_value_in_its_box(owner, unit):
    set_field(owner, unit, "special_rules.value", key="Hatred", text="Orcs", was="Elves")

    assert unit.document["special_rules"] == ["Hatred (Orcs)"]


def test_a_rule_keeps_its_value_when_another_is_ticked(owner, unit):
    choose(owner, unit, "special_rules", "Fear")

    assert unit.document["special_rules"] == ["Hatred (Elves)", "Fear"]


def test_armoured_hide_starts_at_1(owner, unit):
    choose(owner, unit, "special_rules", "Armoured Hide")

    assert unit.document["special_rules"] == ["Hatred (Elves)", "Armoured Hide (1)"]
