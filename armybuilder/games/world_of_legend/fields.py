"""How each field of a regiment's form changes the regiment."""

from armybuilder.games.fields import (
    Field,
    Fields,
    FormValues,
    common_unit_fields,
    flag_field,
    number_field,
    text_field,
    ticked_field,
)
from rules.engine.messages import Message
from rules.engine.world_of_legend import ARMOURED_HIDE, Unit, written_rule


def value_box_name(rule: str) -> str:
    """The name of the control that holds a special rule's X, such as "x_armouredhide"."""
    return "x_" + "".join(letter for letter in rule.lower() if letter.isalpha())


def _read_special_rules(unit: Unit, values: FormValues) -> Unit:
    held = unit.rules
    rules = []
    for name in values.ticked("special_rules", held=list(held)):
        value = values.text(value_box_name(name), default=held.get(name, "")).strip()
        if name == ARMOURED_HIDE and not value:
            value = "1"  # it cannot be saved without one, and its box appears only once it is saved
        rules.append(written_rule(name, value))
    return unit.changed(special_rules=rules)


UNIT_FIELDS: Fields[Unit] = {
    **common_unit_fields(),
    "troop_type": text_field("troop_type", Message("the troop type")),
    "armour": text_field("armour", Message("the armour")),
    "models": number_field("models", Message("the models")),
    "frontage": number_field("frontage", Message("the frontage")),
    "points_per_model": number_field("points_per_model", Message("the points per model")),
    "wounds": number_field("wounds", Message("the wounds")),
    "shield": flag_field("shield", Message("the shield")),
    "barding": flag_field("barding", Message("the barding")),
    "wizard": flag_field("wizard", Message("the wizard")),
    "weapons": ticked_field("weapons", Message("the weapons")),
    "special_rules": Field(Message("the special rules"), _read_special_rules),
}
