"""World of Legend's page of the reference."""

from armybuilder.games.tables import Row, Table, reminders
from rules.engine.messages import Message, Text, joined
from rules.engine.roster import Term
from rules.engine.world_of_legend import ARMOUR, GROUPS, SPECIAL_RULES, TROOP_TYPES, WEAPONS, TroopType, Weapon

RULINGS = (
    Term(
        Message("Rank bonus"),
        Message("We count the ranks behind the first that hold enough models. Horde lifts the most by one."),
    ),
    Term(
        Message("Shields"),
        Message(
            "Our source both forbids a shield beside a two-handed weapon and allows it against shooting. "
            "We leave it out in combat alone."
        ),
    ),
    Term(
        Message("Groups"),
        Message("Which troop types are infantry, cavalry and so on is our reading of their names."),
    ),
)


def tables() -> list[Table]:
    return [
        Table(
            title=Message("Troop types"),
            columns=(Message("Models a rank"), Message("Most bonus"), Message("Strength a model")),
            rows=[_troop_type_row(troop_type) for troop_type in TROOP_TYPES.values()],
        ),
        Table(
            title=Message("Armour"),
            columns=(Message("Value"),),
            rows=[Row(anchor="", name=name, cells=(f"{value}+",)) for name, value in ARMOUR.items()],
            note=Message("A shield and barding are each one better, and Armoured Hide X better, to 2+ at best."),
        ),
        reminders(
            title=Message("Weapons"),
            rules=[Term(weapon.name, _weapon_text(weapon)) for weapon in WEAPONS.values()],
            note=Message("S is the wielder's strength."),
        ),
        reminders(
            title=Message("Special rules"),
            rules=[Term(name, reminder) for name, reminder in SPECIAL_RULES.items()],
            note=Message("Reminders, not the rules in full. X is the value in brackets."),
        ),
        reminders(Message("Our rulings"), RULINGS),
    ]


def _troop_type_row(troop_type: TroopType) -> Row:
    return Row(
        anchor="",
        name=troop_type.name,
        cells=(troop_type.rank or "–", troop_type.max_bonus, troop_type.strength or Message("its wounds")),
        text=GROUPS[troop_type.group],
    )


def _weapon_text(weapon: Weapon) -> Text:
    if not weapon.only:
        return weapon.description
    groups = joined(", ", (GROUPS[group] for group in weapon.only))
    return joined(" ", [weapon.description, Message("Only for: %(groups)s.", groups=groups)])
