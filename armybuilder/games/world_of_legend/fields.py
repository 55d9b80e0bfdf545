"""How each control of a regiment's form changes the regiment."""

from collections.abc import Mapping

from armybuilder.core.errors import Refused
from armybuilder.games.fields import (
    Entered,
    Field,
    Fields,
    TextField,
    choice_field,
    common_unit_fields,
    flag_field,
    list_field,
    number_field,
    offered,
)
from rules.engine.messages import Message
from rules.engine.world_of_legend import ARMOURED_HIDE, SPECIAL_RULES, Unit, written_rule


def value_of(unit: Unit, rule: str) -> str:
    """The rule's X, or what that starts as. Armoured Hide cannot be saved without one."""
    return unit.rules.get(rule, "1" if rule == ARMOURED_HIDE else "")


def _with_rules(unit: Unit, rules: Mapping[str, str]) -> Unit:
    return unit.changed(special_rules=[written_rule(name, value) for name, value in rules.items()])


def _set_rule(unit: Unit, entered: Entered) -> Unit:
    offered(entered.key, SPECIAL_RULES)
    if entered.on:
        return _with_rules(unit, {**unit.rules, entered.key: value_of(unit, entered.key)})
    return _with_rules(unit, {name: value for name, value in unit.rules.items() if name != entered.key})


def _set_value(unit: Unit, entered: Entered) -> Unit:
    if entered.key not in unit.rules:
        raise Refused(Message("Choose the rule first."))
    return _with_rules(unit, {**unit.rules, entered.key: entered.text.strip()})


UNIT_FIELDS: Fields[Unit] = {
    **common_unit_fields(),
    "troop_type": choice_field("troop_type", Message("Troop type")),
    "armour": choice_field("armour", Message("Armour")),
    "models": number_field("models", Message("Models")),
    "frontage": number_field("frontage", Message("Frontage")),
    "points_per_model": number_field("points_per_model", Message("Points a model"), blank=0),
    "wounds": number_field("wounds", Message("Wounds")),
    "shield": flag_field("shield", Message("Shield")),
    "barding": flag_field("barding", Message("Barding")),
    "wizard": flag_field("wizard", Message("Wizard")),
    "weapons": list_field("weapons", Message("Weapons")),
    "special_rules": Field(Message("Special rules"), _set_rule),
    "special_rules.value": TextField(Message("Special rules"), _set_value, read=value_of),
}
