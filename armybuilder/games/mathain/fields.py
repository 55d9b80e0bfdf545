"""How each control of Mathain's forms changes an army or a unit."""

from functools import partial

from armybuilder.core.errors import Refused
from armybuilder.games.fields import (
    Entered,
    Field,
    Fields,
    common_settings_fields,
    common_unit_fields,
    offered,
    points_limit_field,
    toggled,
)
from rules.engine.documents import Settings
from rules.engine.mathain import Catalogue, Troop, Unit
from rules.engine.messages import Message

NOT_FOR_THIS_TROOP = Message("Not for this troop.")


def settings_fields(catalogue: Catalogue) -> Fields[Settings]:
    return {
        **common_settings_fields(),
        **points_limit_field(),
        "faction": Field(Message("Faction"), partial(_set_faction, catalogue)),
    }


def unit_fields(catalogue: Catalogue) -> Fields[Unit]:
    return {
        **common_unit_fields(),
        "troop": Field(Message("Troop"), partial(_set_troop, catalogue)),
        "options": Field(Message("Options"), partial(_set_option, catalogue)),
    }


def with_troop(unit: Unit, troop: Troop) -> Unit:
    """The unit keeps only those of its options that the new troop offers too."""
    return unit.changed(troop=troop.key, options=[key for key in unit.options if key in troop.options])


def _set_faction(catalogue: Catalogue, army: Settings, entered: Entered) -> Settings:
    return army.changed(faction=offered(entered.key, catalogue.factions).key)


def _set_troop(catalogue: Catalogue, unit: Unit, entered: Entered) -> Unit:
    return with_troop(unit, offered(entered.key, catalogue.troops))


def _set_option(catalogue: Catalogue, unit: Unit, entered: Entered) -> Unit:
    if entered.on and entered.key not in catalogue.troops[unit.troop].options:
        raise Refused(NOT_FOR_THIS_TROOP)
    return unit.changed(options=toggled(unit.options, entered))
