"""Reads a file's `homebrew`, in which one entry names another by its name."""

from collections.abc import Mapping

from pydantic import ValidationError

from rules.engine.books import INVENTION_KEY, MAX_INVENTIONS, invention_key
from rules.engine.files import MAX_FAULTS, BadFile, validation_faults
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.entries import SECTIONS
from rules.engine.legions.homebrew.checking import inclusion_fault, name_clashes
from rules.engine.legions.homebrew.documents import MODELS, Invented
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.legions.names import find_key, known_key
from rules.engine.messages import Message, Text, text_of
from rules.engine.roster import labelled
from rules.engine.text import UnknownName, matched, printable

PLACE = "homebrew"


def read_homebrew(given: object, site: Catalogue) -> dict[str, Invented]:
    """The inventions by key, naming others by key. Raises BadFile."""
    if given is None:
        return {}
    reader = _Reader(site)
    for section, rows in _sections(given).items():
        for index, row in enumerate(rows):
            reader.read(section, index, row)
    return reader.finish()


def _sections(given: object) -> Mapping[str, list[object]]:
    if not isinstance(given, dict):
        raise BadFile(labelled(PLACE, Message("must be an object, with a list for each kind of entry.")))
    for section, rows in given.items():
        place = f"{PLACE}.{printable(section)}"
        if section not in SECTIONS:
            raise BadFile(labelled(place, _unknown_section(section)))
        if not isinstance(rows, list):
            raise BadFile(labelled(place, Message("must be a list.")))
    if sum(map(len, given.values())) > MAX_INVENTIONS:
        raise BadFile(labelled(PLACE, Message("can have at most %(most)s entries.", most=MAX_INVENTIONS)))
    return given


def _unknown_section(section: str) -> Text:
    try:
        return Message("write it as %(name)s.", name=matched(section, SECTIONS, Message("no kind of entry %(name)s.")))
    except UnknownName as unknown:
        return text_of(unknown)


class _Reader:
    def __init__(self, site: Catalogue) -> None:
        self.site = site
        self.inventions: dict[str, Invented] = {}
        self.places: dict[str, str] = {}  # by our key
        self.our_keys: dict[tuple[str, str], str] = {}  # by section and the file's key
        self.faults: list[Text] = []

    def read(self, section: str, index: int, row: object) -> None:
        place = f"{PLACE}.{section}[{index}]"
        if not isinstance(row, dict):
            self.faults.append(labelled(place, Message("must be an object.")))
            return
        fields = {name: value for name, value in row.items() if name != "key"}
        try:
            invention = MODELS[section].model_validate({**fields, "section": section})
        except ValidationError as error:
            self.faults += validation_faults(error, MODELS[section], within=[PLACE, section, index])
            return
        self.faults += [labelled(f"{place}.{field}", fault) for field, fault in invention.faults().items()]

        key = self._key_for(section, row.get("key"), invention, place)
        self.inventions[key] = invention
        self.places[key] = place

    def _key_for(self, section: str, given: object, invention: Invented, place: str) -> str:
        """One that an export wrote is kept, so that the invention is still known for its book's."""
        key = invention_key(invention.model_dump_json())
        if isinstance(given, str) and given:
            if (section, given) in self.our_keys or given in self.inventions:
                self.faults.append(labelled(f"{place}.key", Message("an earlier entry has the same key.")))
            elif INVENTION_KEY.fullmatch(given):
                key = given
        elif given not in (None, ""):
            self.faults.append(labelled(f"{place}.key", Message("must be text.")))
        if key in self.inventions:  # a twin, whose name will be refused
            key = invention_key(place)
        self.our_keys[section, str(given)] = key
        return key

    def finish(self) -> dict[str, Invented]:
        for key, clash in name_clashes(self.inventions).items():
            self.faults.append(labelled(f"{self.places[key]}.name", clash))
        self._refuse_any()

        by_name = with_inventions(self.site, self.inventions)
        inventions = {key: self._with_keys(key, by_name) for key in self.inventions}
        self._refuse_any()

        catalogue = with_inventions(self.site, inventions)
        for key, invention in inventions.items():
            if fault := inclusion_fault(key, invention, catalogue):
                self.faults.append(labelled(f"{self.places[key]}.includes", fault))
        self._refuse_any()
        return inventions

    def _refuse_any(self) -> None:
        if self.faults:
            raise BadFile(*self.faults)

    def _with_keys(self, key: str, catalogue: Catalogue) -> Invented:
        invention = self.inventions[key]
        changes: dict[str, object] = {}
        for field, group in invention.REFERENCES.items():
            place = f"{self.places[key]}.{field}"
            named = getattr(invention, field)
            if isinstance(named, str):
                changes[field] = named and self._find(catalogue, group, named, place)
            else:
                keys = (self._find(catalogue, group, name, f"{place}[{index}]") for index, name in enumerate(named))
                changes[field] = tuple(dict.fromkeys(keys))
        return invention.model_copy(update=changes)

    def _find(self, catalogue: Catalogue, group: str, name: str, place: str) -> str:
        """By name. Failing that by key, which is how the entries under `custom` name each other."""
        file_key, colon, level = name.partition(":")
        section = "traits" if group == "grades" else group
        by_key = self.our_keys.get((section, file_key), file_key) + colon + level
        found = known_key(catalogue, group, name) or (by_key if by_key in getattr(catalogue, group) else "")
        # Suggesting a spelling is slow, so it stops once there are more faults than are shown.
        if found or len(self.faults) > MAX_FAULTS:
            return found
        try:
            return find_key(catalogue, group, name)
        except UnknownName as unknown:
            self.faults.append(labelled(place, text_of(unknown)))
            return ""
