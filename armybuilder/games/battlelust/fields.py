"""How each control of a manus's form changes the manus."""

from armybuilder.core.errors import Refused
from armybuilder.games.fields import (
    Entered,
    Field,
    Fields,
    RowList,
    RowLists,
    choice_field,
    common_unit_fields,
    number_field,
    offered,
    text_field,
)
from rules.engine.battlelust import Soldier, Unit
from rules.engine.messages import Message
from rules.engine.numbers import read_number

# One menu sets both of a soldier's flags. Its keys list those that are set.
ROLES = {
    "": Message("Soldier"),
    "leader": Message("Leader"),
    "leader company_leader": Message("Leader, and of the company"),
    "company_leader": Message("Company leader only"),
}


def role_of(soldier: Soldier) -> str:
    return " ".join(flag for flag in ("leader", "company_leader") if getattr(soldier, flag))


def _set_role(soldier: Soldier, entered: Entered) -> Soldier:
    offered(entered.key, ROLES)
    flags = entered.key.split()
    return soldier.changed(leader="leader" in flags, company_leader="company_leader" in flags)


def _set_steed(soldier: Soldier, entered: Entered) -> Soldier:
    if not entered.key:
        return soldier.changed(steed=None)
    initiative = soldier.steed.initiative if soldier.steed else 0
    return soldier.changed(steed={"type": entered.key, "initiative": initiative})


def _set_steeds_initiative(soldier: Soldier, entered: Entered) -> Soldier:
    initiative = read_number(entered.text, blank=0)
    if soldier.steed:
        return soldier.changed(steed={"type": soldier.steed.type, "initiative": initiative})
    if initiative:
        raise Refused(Message("Choose a steed first."))
    return soldier


SOLDIER_FIELDS: Fields[Soldier] = {
    "name": text_field("name", Message("Name")),
    "leader": Field(Message("Role"), _set_role),
    "troop_class": choice_field("troop_class", Message("Class")),
    "physique": number_field("physique", Message("Physique")),
    "initiative": number_field("initiative", Message("Initiative")),
    "move": number_field("move", Message("Move")),
    "weapon": text_field("weapon", Message("Weapon")),
    "mastery": number_field("mastery", Message("Mastery")),
    "steed": Field(Message("Steed"), _set_steed),
    "steed.initiative": Field(Message("Steed's initiative"), _set_steeds_initiative),
}
UNIT_FIELDS: Fields[Unit] = common_unit_fields()
ROW_LISTS: RowLists = {"soldiers": RowList(Message("Soldiers"), Soldier(), SOLDIER_FIELDS)}
