"""The JSON army file, format 1. docs/files-and-api.md describes it."""

import json
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from rules.documents import cause
from rules.files import FORMAT, MAX_FAULTS, BadFile, check_format, parse_json
from rules.legions.catalogue import Catalogue
from rules.legions.custom import custom_used_by
from rules.legions.design import GAME, ArmyDesign, Design, Extra, Mage, Scroll
from rules.legions.names import CATEGORY_NAMES, UnknownName, find_key, name_of
from rules.legions.stats import STATS
from rules.text import fold, quoted

NAME_LISTS = {"armour": "armour", "weapons": "weapons", "traits": "grades", "items": "items"}
_KNOWN_KEYS = {
    "": ["format", "game", "custom", *ArmyDesign.model_fields],
    "units": list(Design.model_fields),
    "stats": list(STATS),
    "mage": list(Mage.model_fields),
    "scrolls": list(Scroll.model_fields),
    "extras": list(Extra.model_fields),
}


def read_army_file(data: bytes, catalogue: Catalogue) -> ArmyDesign:
    document = parse_json(data)
    _check_envelope(document)
    names = _NameResolver(catalogue, document.get("custom"))
    fields = {key: value for key, value in document.items() if key not in ("format", "game", "custom")}
    if isinstance(units := fields.get("units"), list):
        fields["units"] = [names.unit(unit, f"units[{index}]") for index, unit in enumerate(units)]
    try:
        army = ArmyDesign.model_validate(fields)
    except ValidationError as error:
        raise BadFile(*names.faults, *validation_faults(error)) from None
    if names.faults:
        raise BadFile(*names.faults)
    return army


def write_army_file(army: ArmyDesign, catalogue: Catalogue) -> str:
    document = {"format": FORMAT, "game": GAME, **army.model_dump(exclude={"units"})}
    document["units"] = [unit_fields(design, catalogue) for design in army.units]
    if custom := custom_used_by(army.units, catalogue):
        document["custom"] = custom
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def unit_fields(design: Design, catalogue: Catalogue) -> dict[str, Any]:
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
    return {field: value for field, value in unit.items() if value not in (None, "", [], {})}


def _check_envelope(document: dict[str, Any]) -> None:
    check_format(document)
    game = document.get("game", GAME)
    if not isinstance(game, str) or fold(game) != GAME:
        raise BadFile(f'game: must be "{GAME}".')


def validation_faults(error: ValidationError) -> list[str]:
    faults = []
    for fault in error.errors()[: MAX_FAULTS + 1]:
        steps = fault["loc"]
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{quoted(step)[1:-1]}" for step in steps)
        if fault["type"] == "extra_forbidden":
            parent = next((step for step in reversed(steps[:-1]) if isinstance(step, str)), "")
            close = get_close_matches(str(steps[-1])[:60].lower(), _KNOWN_KEYS.get(parent, []), n=1)
            faults.append(f"{place[1:]}: there is no such key." + (f' Did you mean "{close[0]}"?' if close else ""))
        else:
            faults.append(f"{place[1:] or 'The file'}: {cause(fault)}.")
    return faults


class _NameResolver:
    """Turns the names in a file's units into keys. Values of the wrong type pass, for validation to refuse."""

    def __init__(self, catalogue: Catalogue, custom: Any) -> None:
        self.catalogue = catalogue
        self.faults: list[str] = []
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
