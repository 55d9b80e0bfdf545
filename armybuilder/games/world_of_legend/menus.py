"""What a regiment's form offers."""

from dataclasses import dataclass

from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.regions import Region
from armybuilder.games.world_of_legend.fields import value_box_name
from rules.engine.messages import Message, Text
from rules.engine.world_of_legend import ARMOUR, RULES_WITH_A_VALUE, SPECIAL_RULES, WEAPONS, Unit, Weapon, weapon_fault


@dataclass(frozen=True)
class ValueBox:
    """Where a special rule's X is typed."""

    name: str
    rule: str
    value: str
    reminder: Text


def menu_regions(unit: Unit) -> list[Region]:
    chips_by_region = {
        "armour": _armour_chips(unit),
        "combat": [_weapon_chip(weapon, unit) for weapon in WEAPONS.values() if not weapon.range],
        "missile": [_weapon_chip(weapon, unit) for weapon in WEAPONS.values() if weapon.range],
        "special": _special_rule_chips(unit),
    }
    rows = [Region(name, "builder/regions/chip_row.html", ChipRow(chips)) for name, chips in chips_by_region.items()]
    return [*rows, Region("values", "games/world_of_legend/regions/rule_values.html", _value_boxes(unit))]


def _armour_chips(unit: Unit) -> list[Chip]:
    suits = [
        Chip(
            name="armour",
            value=name,
            label=name,
            checked=name == unit.armour,
            tip=Message("Armour value %(value)s+.", value=value),
            type="radio",
        )
        for name, value in ARMOUR.items()
    ]
    one_better = Message("One better.")
    return [
        *suits,
        Chip(name="shield", value="on", label=Message("Shield"), checked=unit.shield, tip=one_better),
        Chip(name="barding", value="on", label=Message("Barding"), checked=unit.barding, tip=one_better),
    ]


def _weapon_chip(weapon: Weapon, unit: Unit) -> Chip:
    return Chip(
        name="weapons",
        value=weapon.name,
        label=weapon.name,
        checked=weapon.name in unit.weapons,
        tip=weapon.description,
        warning=weapon_fault(weapon, unit),
    )


def _special_rule_chips(unit: Unit) -> list[Chip]:
    held = unit.rules
    return [
        Chip(name="special_rules", value=rule, label=rule, checked=rule in held, tip=reminder, folded=True)
        for rule, reminder in SPECIAL_RULES.items()
    ]


def _value_boxes(unit: Unit) -> list[ValueBox]:
    """A file can give any rule a value, and that one gets a box too."""
    return [
        ValueBox(name=value_box_name(rule), rule=rule, value=value, reminder=SPECIAL_RULES[rule])
        for rule, value in unit.rules.items()
        if value or rule in RULES_WITH_A_VALUE
    ]
