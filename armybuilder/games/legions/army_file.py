"""The units of a Legions of Battle file, which names catalogue entries where a design has their keys."""

from collections.abc import Iterable

from armybuilder.games.legions.pack_file import BanFinder, banned_names
from rules.engine.files import MAX_FAULTS, BadFile
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.custom import custom_rows
from rules.engine.legions.design import MAX_LIST, OFFERED, ArmyDesign, Design, ListDesign, TroopType, Upgrades
from rules.engine.legions.homebrew.keeping import lacking_custom
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.legions.homebrew.reading import read_homebrew
from rules.engine.legions.homebrew.writing import for_file
from rules.engine.legions.names import CATEGORY_NAMES, find_key, name_of
from rules.engine.messages import Message, Text, text_of
from rules.engine.packs import MAX_BANNED, pack_of
from rules.engine.roster import labelled
from rules.engine.text import UnknownName, fold, quoted

# A unit's fields that name one entry or a list of them, and the Catalogue attribute that holds those entries.
SINGLE_NAMES = {"race": "races", "mount": "mounts"}
NAME_LISTS = {"armour": "armour", "weapons": "weapons", "traits": "grades", "items": "items"}

_EMPTY: tuple[object, ...] = (None, "", [], {})


# Writing


def with_names(army: ArmyDesign | ListDesign, catalogue: Catalogue) -> dict[str, object]:
    """The army as its file holds it, with its inventions and the custom entries that another site would need."""
    written = for_file(army, catalogue)
    document: dict[str, object] = army.model_dump(exclude={"units", "inventions"})
    pack = pack_of(army)
    if pack and pack.banned:
        document["rule_pack"] = {**pack.model_dump(), "banned": banned_names(pack, written.catalogue)}
    document["units"] = [named(design, written.catalogue) for design in army.units]
    if written.homebrew:
        document["homebrew"] = written.homebrew
    if custom := custom_rows(written.entries):
        document["custom"] = custom
    return document


def named(design: Design, catalogue: Catalogue) -> dict[str, object]:
    """The whole design with names for keys, less what is empty."""
    unit = design.model_dump(mode="json")
    unit["race"] = name_of(catalogue, "races", design.race)
    if design.mount:
        unit["mount"] = name_of(catalogue, "mounts", design.mount)
    for field, group in NAME_LISTS.items():
        unit[field] = names_of(catalogue, group, unit[field])
    if design.mage:
        unit["mage"]["realms"] = names_of(catalogue, "realms", design.mage.realms)
    for scroll in unit["scrolls"]:
        scroll["realm"] = name_of(catalogue, "realms", scroll["realm"])
    if design.from_list:
        unit["from_list"]["troop_type"] = named(design.from_list.troop_type, catalogue)
    if isinstance(design, TroopType):
        unit["upgrades"] = _named_upgrades(design.upgrades, catalogue)
        del unit["copies"]
    # Empty sizes are kept, since leaving them out would mean both sizes.
    return {field: value for field, value in unit.items() if value not in _EMPTY or field == "sizes"}


def _named_upgrades(upgrades: Upgrades, catalogue: Catalogue) -> dict[str, object]:
    offered = upgrades.model_dump(mode="json")
    for field, group in OFFERED.items():
        offered[field] = names_of(catalogue, group, offered[field])
    return {field: value for field, value in offered.items() if value}


def names_of(catalogue: Catalogue, group: str, keys: Iterable[str]) -> list[str]:
    return [name_of(catalogue, group, key) for key in keys]


# Reading


def with_keys(document: dict[str, object], catalogue: Catalogue) -> tuple[dict[str, object], list[Text]]:
    """The file with keys for names, and a fault for each name that is unknown or is listed twice."""
    if "inventions" in document:  # the name that a stored army has for them
        raise BadFile(labelled("inventions", Message('there is no such key. Did you mean "homebrew"?')))
    inventions = read_homebrew(document.get("homebrew"), catalogue)
    fields = {key: value for key, value in document.items() if key != "homebrew"}
    units = fields.get("units")
    resolver = NameResolver(with_inventions(catalogue, inventions), document.get("custom"))
    if isinstance(units, list):
        fields["units"] = [resolver.unit(unit, f"units[{index}]") for index, unit in enumerate(units)]
    pack = fields.get("rule_pack")
    if isinstance(pack, dict):
        fields["rule_pack"] = resolver.rule_pack(pack)
    return {**fields, "inventions": inventions}, resolver.faults


def keeping_custom(document: dict[str, object], catalogue: Catalogue) -> dict[str, object]:
    lacking = lacking_custom(document, catalogue)
    homebrew = document.get("homebrew") or {}
    if not lacking or not isinstance(homebrew, dict) or not all(isinstance(rows, list) for rows in homebrew.values()):
        return document
    both = {section: [*homebrew.get(section, ()), *lacking.get(section, ())] for section in homebrew | lacking}
    return {**document, "homebrew": both}


def can_be_listed_twice(catalogue: Catalogue, group: str, key: str) -> bool:
    return group == "items" and catalogue.items[key].kind == "potion"


def listed_twice(place: Text, name: str) -> Message:
    return Message("%(place)s: %(name)s is listed twice.", place=place, name=quoted(name))


class NameResolver:
    """Turns the names in a file's units into keys. Values of the wrong type pass, for validation to refuse."""

    def __init__(self, catalogue: Catalogue, custom: object = None) -> None:
        """`custom` is whatever the file has under that key."""
        self.catalogue = catalogue
        self.faults: list[Text] = []
        self._custom_names = _names_of_custom_entries(custom)

    def unit(self, given: object, place: str) -> object:
        if not isinstance(given, dict):
            return given
        unit = self._choices(given, place)
        origin = unit.get("from_list")
        if isinstance(origin, dict) and isinstance(origin.get("troop_type"), dict):
            troop_type = self._choices(origin["troop_type"], f"{place}.from_list.troop_type")
            unit["from_list"] = {**origin, "troop_type": troop_type}
        return unit

    def rule_pack(self, given: dict[str, object]) -> dict[str, object]:
        names = given.get("banned")
        if not isinstance(names, list) or len(names) > MAX_BANNED:
            return given
        if not all(isinstance(name, str) for name in names):
            return given
        finder = BanFinder(self.catalogue)
        bans: list[str] = []
        for index, name in enumerate(names):
            place = f"rule_pack.banned[{index}]"
            found = self._bans_for(name, finder, place)
            if found and set(found) <= set(bans):
                self.faults.append(listed_twice(place, name))
            bans += found
        return {**given, "banned": list(dict.fromkeys(bans))}

    def _bans_for(self, name: str, finder: BanFinder, place: str) -> list[str]:
        if len(self.faults) > MAX_FAULTS:
            return []
        try:
            return finder.bans_for(name)
        except UnknownName as unknown:
            # No unit here can have another site's custom entry, so a ban on one is kept already.
            if not self._is_custom(name):
                self.faults.append(labelled(place, text_of(unknown)))
            return []

    def _choices(self, given: dict[str, object], place: str) -> dict[str, object]:
        """What a unit and a troop type both have."""
        unit = self._with_keys(given, SINGLE_NAMES, place)
        unit = self._with_lists_of_keys(unit, NAME_LISTS, place)
        kind = unit.get("kind")
        if isinstance(kind, str):
            unit["kind"] = fold(kind)
        category = unit.get("category")
        if isinstance(category, str):
            unit["category"] = CATEGORY_NAMES.get(fold(category), category)
        mage = unit.get("mage")
        if isinstance(mage, dict):
            unit["mage"] = self._with_lists_of_keys(mage, {"realms": "realms"}, f"{place}.mage")
        scrolls = unit.get("scrolls")
        if isinstance(scrolls, list):
            unit["scrolls"] = [
                self._scroll(scroll, f"{place}.scrolls[{index}]") for index, scroll in enumerate(scrolls)
            ]
        upgrades = unit.get("upgrades")
        if isinstance(upgrades, dict):
            unit["upgrades"] = self._with_lists_of_keys(upgrades, OFFERED, f"{place}.upgrades")
        return unit

    def _scroll(self, scroll: object, place: str) -> object:
        if not isinstance(scroll, dict):
            return scroll
        return self._with_keys(scroll, {"realm": "realms"}, place)

    def _with_keys(self, given: dict[str, object], groups: dict[str, str], place: str) -> dict[str, object]:
        """A copy in which each field of `groups` has its entry's key."""
        resolved = dict(given)
        for field, group in groups.items():
            if field in given:
                resolved[field] = self._key(given[field], group, f"{place}.{field}")
        return resolved

    def _with_lists_of_keys(self, given: dict[str, object], groups: dict[str, str], place: str) -> dict[str, object]:
        """A copy in which each field of `groups` has its entries' keys."""
        resolved = dict(given)
        for field, group in groups.items():
            names = given.get(field)
            if isinstance(names, list):
                names = names[: MAX_LIST + 1]  # one more is enough to be refused by
                keys = [self._key(name, group, f"{place}.{field}[{index}]") for index, name in enumerate(names)]
                self._check_repeats(keys, group, f"{place}.{field}")
                resolved[field] = keys
        return resolved

    def _key(self, name: object, group: str, place: str) -> object:
        # Suggesting a spelling is slow, so it stops once there are more faults than are shown.
        if not isinstance(name, str) or len(self.faults) > MAX_FAULTS:
            return name
        try:
            return find_key(self.catalogue, group, name)
        except UnknownName as unknown:
            if self._is_custom(name):
                self.faults.append(_lacking_custom_entry(place, name))
            else:
                self.faults.append(labelled(place, str(unknown)))
            return ""

    def _is_custom(self, name: str) -> bool:
        without_level = fold(name).rpartition(" ")[0]
        return fold(name) in self._custom_names or without_level in self._custom_names

    def _check_repeats(self, keys: list[object], group: str, place: str) -> None:
        seen = set()
        for index, key in enumerate(keys):
            if isinstance(key, str) and key in getattr(self.catalogue, group):
                if key in seen and not can_be_listed_twice(self.catalogue, group, key):
                    self.faults.append(listed_twice(f"{place}[{index}]", name_of(self.catalogue, group, key)))
                seen.add(key)


def _names_of_custom_entries(custom: object) -> set[str]:
    """Folded. Pricing ignores a file's custom entries, so whatever is malformed in them is passed over."""
    if not isinstance(custom, dict):
        return set()
    sections = [rows for rows in custom.values() if isinstance(rows, list)]
    names = [row.get("name") for rows in sections for row in rows if isinstance(row, dict)]
    return {fold(name) for name in names if isinstance(name, str)}


def _lacking_custom_entry(place: str, name: str) -> Message:
    return Message(
        "%(place)s: %(name)s is a custom entry that this site lacks. An admin can import it from this same file.",
        place=place,
        name=quoted(name),
    )
