"""How each field of Mathain's forms changes an army or a unit."""

from collections.abc import Mapping
from functools import partial

from armybuilder.games.fields import Field, Fields, FormValues, common_army_fields, common_unit_fields
from rules.engine.documents import Settings
from rules.engine.mathain import Catalogue, EntryT, Unit
from rules.engine.messages import Message


def settings_fields(catalogue: Catalogue) -> Fields[Settings]:
    return {
        **common_army_fields(),
        "faction": Field(Message("the faction"), partial(_read_faction, catalogue)),
    }


def unit_fields(catalogue: Catalogue) -> Fields[Unit]:
    return {
        **common_unit_fields(),
        "troop": Field(Message("the troop"), partial(_read_troop, catalogue)),
        "options": Field(Message("the options"), partial(_read_options, catalogue)),
    }


def _read_faction(catalogue: Catalogue, army: Settings, values: FormValues) -> Settings:
    faction = _chosen(values.text("faction"), catalogue.factions)
    return army.changed(faction=faction.key)


def _read_troop(catalogue: Catalogue, unit: Unit, values: FormValues) -> Unit:
    """The unit keeps only those of its options that the new troop offers too."""
    troop = _chosen(values.text("troop"), catalogue.troops)
    return unit.changed(troop=troop.key, options=[key for key in unit.options if key in troop.options])


def _read_options(catalogue: Catalogue, unit: Unit, values: FormValues) -> Unit:
    offered = catalogue.troops[unit.troop].options
    ticked = values.ticked("options", held=unit.options)
    return unit.changed(options=[key for key in ticked if key in offered])


def _chosen(key: str, entries: Mapping[str, EntryT]) -> EntryT:
    if key not in entries:
        raise ValueError(Message("is not one that is on offer. Reload the page"))
    return entries[key]
