"""The units of a Legions of Battle file, which names catalogue entries where a design has their keys."""

from typing import Any

from rules.engine.files import MAX_FAULTS
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.custom import custom_used_by
from rules.engine.legions.design import OFFERED, ArmyDesign, Design, ListDesign, TroopType
from rules.engine.legions.names import CATEGORY_NAMES, find_key, name_of
from rules.engine.messages import Text
from rules.engine.text import UnknownName, fold, quoted

NAME_LISTS = {"armour": "armour", "weapons": "weapons", "traits": "grades", "items": "items"}


def with_keys(document: dict[str, Any], catalogue: Catalogue) -> tuple[dict[str, Any], list[Text]]:
    names = NameResolver(catalogue, document.get("custom"))
    if isinstance(units := document.get("units"), list):
        document = {**document, "units": [names.unit(unit, f"units[{index}]") for index, unit in enumerate(units)]}
    return document, names.faults


def with_names(army: ArmyDesign | ListDesign, catalogue: Catalogue) -> dict[str, Any]:
    document = {**army.model_dump(exclude={"units"}), "units": [named(design, catalogue) for design in army.units]}
    custom = custom_used_by(army.units, catalogue)
    return {**document, "custom": custom} if custom else document


def named(design: Design, catalogue: Catalogue) -> dict[str, Any]:
    """The whole design with names for keys, less what is empty."""
    unit = design.model_dump(mode="json")
    unit["race"] = name_of(catalogue, "races", design.race)
    unit["mount"] = design.mount and name_of(catalogue, "mounts", design.mount)
    for field, group in NAME_LISTS.items():
        unit[field] = [name_of(catalogue, group, key) for key in unit[field]]
    if design.mage:
        unit["mage"]["realms"] = [name_of(catalogue, "realms", key) for key in design.mage.realms]
    for scroll in unit["scrolls"]:
        scroll["realm"] = name_of(catalogue, "realms", scroll["realm"])
    if design.from_list:
        unit["from_list"]["troop_type"] = named(design.from_list.troop_type, catalogue)
    if isinstance(design, TroopType):
        for field, group in OFFERED.items():
            unit["upgrades"][field] = [name_of(catalogue, group, key) for key in unit["upgrades"][field]]
        unit["upgrades"] = {field: value for field, value in unit["upgrades"].items() if value}
        del unit["copies"]
    return {field: value for field, value in unit.items() if field == "sizes" or value not in (None, "", [], {})}


class NameResolver:
    """Turns the names in a file's units into keys. Values of the wrong type pass, for validation to refuse."""

    def __init__(self, catalogue: Catalogue, custom: Any) -> None:
        self.catalogue = catalogue
        self.faults: list[Text] = []
        sections = custom.values() if isinstance(custom, dict) else []
        entries = [entry for rows in sections if isinstance(rows, list) for entry in rows if isinstance(entry, dict)]
        self.carried = {fold(entry["name"]) for entry in entries if isinstance(entry.get("name"), str)}

    def unit(self, given: Any, place: str) -> Any:
        if not isinstance(given, dict):
            return given
        unit = dict(given)
        for field, group in (("race", "races"), ("mount", "mounts")):
            if field in unit:
                unit[field] = self._key(unit[field], group, f"{place}.{field}")
        for field, group in NAME_LISTS.items():
            if field in unit:
                unit[field] = self._keys(unit[field], group, f"{place}.{field}")
        if isinstance(unit.get("kind"), str):
            unit["kind"] = fold(unit["kind"])
        if isinstance(category := unit.get("category"), str):
            unit["category"] = CATEGORY_NAMES.get(fold(category), category)
        if isinstance(mage := unit.get("mage"), dict) and "realms" in mage:
            unit["mage"] = {**mage, "realms": self._keys(mage["realms"], "realms", f"{place}.mage.realms")}
        if isinstance(scrolls := unit.get("scrolls"), list):
            unit["scrolls"] = [self._scroll(scroll, f"{place}.scrolls[{n}]") for n, scroll in enumerate(scrolls)]
        if isinstance(offered := unit.get("upgrades"), dict):
            lists = {field: group for field, group in OFFERED.items() if field in offered}
            keys = {f: self._keys(offered[f], group, f"{place}.upgrades.{f}") for f, group in lists.items()}
            unit["upgrades"] = {**offered, **keys}
        if isinstance(origin := unit.get("from_list"), dict) and "troop_type" in origin and "from_list" not in place:
            unit["from_list"] = {
                **origin,
                "troop_type": self.unit(origin["troop_type"], f"{place}.from_list.troop_type"),
            }
        return unit

    def _scroll(self, scroll: Any, place: str) -> Any:
        if not isinstance(scroll, dict) or "realm" not in scroll:
            return scroll
        return {**scroll, "realm": self._key(scroll["realm"], "realms", f"{place}.realm")}

    def _key(self, name: Any, group: str, place: str) -> Any:
        # Suggesting a spelling is slow, so it stops once there are more faults than are shown.
        if not isinstance(name, str) or len(self.faults) > MAX_FAULTS:
            return name
        try:
            return find_key(self.catalogue, group, name)
        except UnknownName as unknown:
            if {fold(name), fold(name).rpartition(" ")[0]} & self.carried:
                advice = "An admin can import it from this same file."
                self.faults.append(f"{place}: {quoted(name)} is a custom entry that this site lacks. {advice}")
            else:
                self.faults.append(f"{place}: {unknown}")
            return ""

    def _keys(self, names: Any, group: str, place: str) -> Any:
        if not isinstance(names, list):
            return names
        keys, seen = [self._key(name, group, f"{place}[{index}]") for index, name in enumerate(names)], set()
        for index, key in enumerate(keys):
            if isinstance(key, str) and key in getattr(self.catalogue, group):
                if key in seen and not (group == "items" and self.catalogue.items[key].kind == "potion"):
                    self.faults.append(
                        f"{place}[{index}]: {quoted(name_of(self.catalogue, group, key))} is listed twice."
                    )
                seen.add(key)
        return keys
