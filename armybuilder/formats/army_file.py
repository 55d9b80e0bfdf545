"""The JSON army file, format 1. docs/files-and-api.md describes it."""

import json
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from rules.documents import cause
from rules.legions.catalogue import Catalogue
from rules.legions.design import GAME, ArmyDesign, Design, Extra, Mage, Scroll
from rules.legions.names import CATEGORY_NAMES, UnknownName, find_key, name_of
from rules.legions.stats import STATS
from rules.text import fold, quoted

FORMAT = 1
MAX_BYTES = 1024 * 1024
MAX_FAULTS = 30
NAME_LISTS = {"armour": "armour", "weapons": "weapons", "traits": "grades", "items": "items"}
_KNOWN_KEYS = {
    "": ["format", "game", "custom", *ArmyDesign.model_fields],
    "units": list(Design.model_fields),
    "stats": list(STATS),
    "mage": list(Mage.model_fields),
    "scrolls": list(Scroll.model_fields),
    "extras": list(Extra.model_fields),
}


class BadFile(Exception):
    """Every fault found in a file, each naming its place."""

    def __init__(self, *faults: str) -> None:
        self.faults = [*faults[:MAX_FAULTS], *(["There are more faults after these."] if faults[MAX_FAULTS:] else [])]
        super().__init__("\n".join(self.faults))


class TooLarge(BadFile):
    def __init__(self) -> None:
        super().__init__("The file is larger than 1 MB, the most that Muster reads.")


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


def parse_json(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise TooLarge
    if not data.strip():
        raise BadFile("The file is empty.")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadFile(f"line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}).") from None
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise BadFile(f"line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except RecursionError:
        raise BadFile("The file's lists and objects are nested too deeply.") from None
    except ValueError:
        raise BadFile("The file holds a number with thousands of digits.") from None
    if not isinstance(document, dict):
        raise BadFile("The file must hold one JSON object, between { and }.")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            where = f" named {quoted(fields['name'])}" if isinstance(fields.get("name"), str) else ""
            raise BadFile(f"The key {quoted(key)} stands twice in one object{where}. Keep one.")
        fields[key] = value
    return fields


def _check_envelope(document: dict[str, Any]) -> None:
    version = document.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise BadFile(f"format: must be the number {FORMAT}.")
    if version > FORMAT:
        raise BadFile(f"format: this file is in a later format than {FORMAT}. Update Muster to read it.")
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
