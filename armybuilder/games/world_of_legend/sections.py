"""The controls of a regiment's form. The player types its points, so no option has a price."""

from armybuilder.games.controls import Box, Change, Group, Note, Option, Section, Stepper
from armybuilder.games.unit_form import OpenUnit, copies_stepper, in_copies
from armybuilder.games.world_of_legend.fields import UNIT_FIELDS, value_of
from rules.engine import world_of_legend
from rules.engine.messages import Message, Text, joined, plural
from rules.engine.world_of_legend import (
    ARMOUR,
    MAX_MODELS,
    MAX_POINTS_A_MODEL,
    MAX_WOUNDS,
    RULES_WITH_A_VALUE,
    SPECIAL_RULES,
    TROOP_TYPES,
    WEAPONS,
    Army,
    TroopType,
    Unit,
    Weapon,
    weapon_fault,
)

OpenRegiment = OpenUnit[Army, Unit]


def sections(unit: OpenRegiment) -> list[Section]:
    design = unit.design
    return [_size(unit), _troop_type(design), _weapons(design), _armour(design), _special_rules(design)]


def _size(unit: OpenRegiment) -> Section:
    def stepper(field: str, lowest: int, highest: int, rule: Text = "") -> Stepper:
        return Stepper(field, UNIT_FIELDS[field].label, getattr(unit.design, field), lowest, highest, rule=rule)

    def change_to(**fields: int) -> Change:
        changed = unit.design.model_copy(update=fields)
        return unit.change_of(world_of_legend.points_of_unit(changed) - unit.card.points)

    models = stepper("models", 1, MAX_MODELS)
    points = stepper("points_per_model", 0, MAX_POINTS_A_MODEL, Message("With its gear."))
    steppers = [
        models.priced(lambda count: change_to(models=count)),
        stepper("frontage", 1, MAX_MODELS, Message("The models in the front rank.")),
        points.priced(lambda each: change_to(points_per_model=each)),
        stepper("wounds", 1, MAX_WOUNDS, Message("For each model.")),
        copies_stepper(unit.card),
    ]
    size = plural("%(count)s model", "%(count)s models", unit.design.models)
    summary = joined(", ", [size, in_copies(unit.design.copies)])
    return Section("size", Message("Size"), [Group(steppers)], summary)


def _troop_type(unit: Unit) -> Section:
    types = [
        Option("troop_type", name, name, name == unit.troop_type, rule=_ranks(troop_type), is_radio=True)
        for name, troop_type in TROOP_TYPES.items()
    ]
    wizard = Option("wizard", "", Message("Wizard"), unit.wizard, Message("Cannot cast in armour or with a shield."))
    summary = joined(", ", [unit.troop_type, wizard.label if unit.wizard else ""])
    return Section("type", Message("Type"), [Group(types), Group([wizard], Message("Magic"))], summary)


def _ranks(troop_type: TroopType) -> Text:
    if troop_type.rank is None:
        return Message("Gets no rank bonus.")
    return plural(
        "A rank needs %(count)s model. Rank bonus up to +%(bonus)s.",
        "A rank needs %(count)s models. Rank bonus up to +%(bonus)s.",
        troop_type.rank,
        bonus=troop_type.max_bonus,
    )


def _weapons(unit: Unit) -> Section:
    combat = [_weapon(weapon, unit) for weapon in WEAPONS.values() if not weapon.range]
    missile = [_weapon(weapon, unit) for weapon in WEAPONS.values() if weapon.range]
    groups = [Group(combat, Message("Combat")), Group(missile, Message("Missile"))]
    return Section("weapons", Message("Weapons"), groups, joined(", ", unit.weapons))


def _weapon(weapon: Weapon, unit: Unit) -> Option:
    chosen = weapon.name in unit.weapons
    option = Option("weapons", weapon.name, weapon.name, chosen, rule=weapon.description)
    if weapon_fault(weapon, unit):
        return option._replace(note=Note(Message("Not for this troop type."), "problem" if chosen else "warning"))
    return option


def _armour(unit: Unit) -> Section:
    suits = [
        Option(
            "armour", name, name, name == unit.armour, Message("Armour value %(value)s+.", value=value), is_radio=True
        )
        for name, value in ARMOUR.items()
    ]
    one_better = Message("Its armour value is one better.")
    extras = [
        Option("shield", "", Message("Shield"), unit.shield, rule=one_better),
        Option("barding", "", Message("Barding"), unit.barding, rule=one_better),
    ]
    summary = joined(", ", (option.label for option in [*suits, *extras] if option.chosen))
    return Section("armour", Message("Armour"), [Group([*suits, *extras])], summary)


def _special_rules(unit: Unit) -> Section:
    held = unit.rules
    options = []
    for rule, reminder in SPECIAL_RULES.items():
        option = Option("special_rules", rule, rule, rule in held, rule=reminder)
        # A file can give any rule a value, and that one gets a box too.
        if rule in RULES_WITH_A_VALUE or held.get(rule):
            box = Box("special_rules.value", Message("The X of %(rule)s", rule=rule), value_of(unit, rule), key=rule)
            option = option._replace(reveals=(box,))
        options.append(option)
    return Section("rules", Message("Rules"), [Group(options)], joined(", ", sorted(unit.special_rules)))
