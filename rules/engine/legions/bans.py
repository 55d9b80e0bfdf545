"""What a rule pack can ban. A ban holds an entry's key, so it follows a renaming and passes over a namesake."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.legions.catalogue import Catalogue
from rules.engine.messages import Message, Text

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
    label: Text


def bannable_in(group: str, catalogue: Catalogue) -> Iterator[Bannable]:
    """A trait that has levels comes bare, and then at each level."""
    for key, entry in getattr(catalogue, group).items():
        grades = entry.grades if group == "traits" and entry.levels else ()
        label = Message("%(trait)s (any level)", trait=entry.name) if grades else entry.name
        yield Bannable(ban_of(group, key), entry.name, label)
        for grade in grades:
            yield Bannable(ban_of("grades", grade.key), grade.name, grade.name)
