"""What a rule pack can ban. A ban holds an entry's key, so it follows a renaming and passes over a namesake."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design
from rules.engine.legions.entries import Entry, Grade
from rules.engine.legions.stand import Stand, gather_traits, traits_from
from rules.engine.messages import Message, Text
from rules.engine.packs import RulePack

# By the Catalogue attribute that holds them. One level of a trait is in "grades".
GROUPS = {
    "races": Message("Races"),
    "mounts": Message("Mounts"),
    "armour": Message("Armour"),
    "weapons": Message("Weapons"),
    "traits": Message("Traits"),
    "items": Message("Magic items"),
    "realms": Message("Realms of magic"),
}


def ban_of(group: str, key: str) -> str:
    return f"{group}/{key}"


class Bannable(NamedTuple):
    ban: str  # as a pack stores it
    name: str  # as a file has it
    former_names: tuple[str, ...]
    label: Text


def bannable_in(group: str, catalogue: Catalogue) -> Iterator[Bannable]:
    """A trait that has levels comes bare, and then at each level."""
    for key, entry in getattr(catalogue, group).items():
        grades = entry.grades if group == "traits" and entry.levels else ()
        label = Message("%(trait)s (any level)", trait=entry.name) if grades else entry.name
        yield Bannable(ban_of(group, key), entry.name, entry.former_names, label)
        for grade in grades:
            former_names = tuple(f"{name} {grade.level}" for name in entry.former_names)
            yield Bannable(ban_of("grades", grade.key), grade.name, former_names, grade.name)


class Held(NamedTuple):
    """An entry as a unit has it, or could. A trait is in the group "grades", at one level."""

    group: str
    key: str
    name: str
    entry: Entry

    @classmethod
    def of(cls, group: str, key: str, catalogue: Catalogue) -> "Held":
        found = getattr(catalogue, group)[key]
        return cls(group, key, found.name, found.trait if isinstance(found, Grade) else found)

    @classmethod
    def chosen_in(cls, design: Design, catalogue: Catalogue) -> list["Held"]:
        return [cls.of(group, key, catalogue) for group, key in dict.fromkeys(design.chosen())]

    def brings(self, catalogue: Catalogue) -> list["Held"]:
        """The traits that a unit gains with it."""
        grades = (self.key,) if self.group == "grades" else traits_from(self.entry)
        traits, _free = gather_traits(grades, catalogue)
        return [Held.of("grades", grade.key, catalogue) for grade in traits.values()]


def held_by(stand: Stand) -> list[Held]:
    """Its choices, and its traits however it gained them."""
    chosen = [held for held in Held.chosen_in(stand.design, stand.catalogue) if held.group != "grades"]
    return [*chosen, *(Held.of("grades", grade.key, stand.catalogue) for grade in stand.traits.values())]


def is_banned(held: Held, pack: RulePack) -> bool:
    if held.group == "grades" and ban_of("traits", held.entry.key) in pack.banned:
        return True
    return ban_of(held.group, held.key) in pack.banned


def banned_references(pack: RulePack, catalogue: Catalogue) -> list[tuple[str, str]]:
    """The group and key of each ban, less those on an entry that the catalogue does not have."""
    parts = (ban.partition("/") for ban in pack.banned)
    references = [(group, key) for group, _slash, key in parts if group in (*GROUPS, "grades")]
    return [(group, key) for group, key in references if key in getattr(catalogue, group)]
