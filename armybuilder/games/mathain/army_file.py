"""A stored army holds its entries' keys, and an army file holds their names. This turns each into the other."""

from collections.abc import Iterable

from rules.engine.files import MAX_FAULTS
from rules.engine.mathain import Army, ArmySettings, Catalogue, Entry, Faction, Troop, Unit
from rules.engine.messages import Message, Text, text_of
from rules.engine.roster import labelled
from rules.engine.text import UnknownName, matched


def with_names(army: Army, catalogue: Catalogue) -> dict[str, object]:
    return {
        **army.model_dump(),
        "faction": catalogue.factions[army.faction].name,
        "units": [_unit_with_names(unit, army, catalogue) for unit in army.units],
    }


def _unit_with_names(unit: Unit, army: Army, catalogue: Catalogue) -> dict[str, object]:
    troop = catalogue.troops[unit.troop]
    fields = unit.model_dump()
    fields["troop"] = troop.name
    fields["options"] = [catalogue.options[key].name for key in unit.options]
    if troop.faction != army.faction:
        # Troops of two factions can have the same name.
        fields["faction"] = catalogue.factions[troop.faction].name
    return fields


def with_keys(document: dict[str, object], catalogue: Catalogue) -> tuple[dict[str, object], list[Text]]:
    """The file with keys in place of names, and a fault for each name that is unknown."""
    finder = _KeyFinder(catalogue)
    return finder.army(document), finder.faults


class _KeyFinder:
    """Walks a file that nothing has checked yet. What has the wrong shape stays, for the Army model to refuse."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.faults: list[Text] = []

    def army(self, given: dict[str, object]) -> dict[str, object]:
        fields = dict(given)
        if "faction" in fields:
            fields["faction"] = self._faction_key(fields["faction"], place="faction")
        else:
            fields["faction"] = ArmySettings().faction
        units = fields.get("units")
        if isinstance(units, list):
            fields["units"] = [
                self._unit(unit, fields["faction"], place=f"units[{index}]") for index, unit in enumerate(units)
            ]
        return fields

    def _unit(self, given: object, faction_key: object, place: str) -> object:
        if not isinstance(given, dict):
            return given
        fields = dict(given)
        if "faction" in fields:
            faction_key = self._faction_key(fields.pop("faction"), place=f"{place}.faction")
        if "troop" not in fields:
            return fields

        troops = [troop for troop in self.catalogue.troops.values() if troop.faction == faction_key]
        if not troops:
            if not self.faults:  # or else an unknown faction may be the cause
                self.faults.append(labelled(f"{place}.troop", Message("its faction has no troops.")))
            return fields
        faction = self.catalogue.factions[troops[0].faction]
        fields["troop"] = self._troop_key(fields["troop"], faction, troops, place=f"{place}.troop")

        troop = next((troop for troop in troops if troop.key == fields["troop"]), None)
        if troop and isinstance(fields.get("options"), list):
            fields["options"] = [
                self._option_key(name, troop, place=f"{place}.options[{index}]")
                for index, name in enumerate(fields["options"])
            ]
        return fields

    def _faction_key(self, name: object, place: str) -> object:
        return self._key(name, self.catalogue.factions.values(), Message("no faction %(name)s."), place)

    def _troop_key(self, name: object, faction: Faction, troops: list[Troop], place: str) -> object:
        return self._key(name, troops, Message("no %(faction)s troop %(name)s.", faction=faction.name), place)

    def _option_key(self, name: object, troop: Troop, place: str) -> object:
        offered = [self.catalogue.options[key] for key in troop.options]
        return self._key(name, offered, Message("no %(troop)s option %(name)s.", troop=troop.name), place)

    def _key(self, name: object, entries: Iterable[Entry], refusal: Message, place: str) -> object:
        """The key of the entry that has or had this name. If none has, it notes a fault and gives the name back."""
        if not isinstance(name, str) or len(self.faults) > MAX_FAULTS:
            return name
        keys = {spelling: entry.key for entry in entries for spelling in (*entry.former_names, entry.name)}
        try:
            return keys[matched(name, keys, refusal)]
        except UnknownName as error:
            self.faults.append(labelled(place, text_of(error)))
            return name
