"""What is wrong with an invention among its fellows. The form and the file both ask this."""

from collections.abc import Mapping

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.homebrew.documents import Invented, InventedTrait
from rules.engine.legions.names import spelling
from rules.engine.messages import Message, Text
from rules.engine.text import quoted


def spellings_of(invention: Invented) -> set[tuple[str, str]]:
    """Each way in which a file can name it, with its group. Spells are never named, so two can share a name."""
    if invention.section == "spells":
        return set()
    levels = invention.levels if isinstance(invention, InventedTrait) else ()
    names = [invention.name, *(f"{invention.name} {level}" for level, _points in levels)]
    return {(invention.GROUP, spelling(name)) for name in names}


def name_clashes(inventions: Mapping[str, Invented]) -> dict[str, Text]:
    """By the key of each that has the name of an earlier one."""
    taken: set[tuple[str, str]] = set()
    clashes: dict[str, Text] = {}
    for key, invention in inventions.items():
        spellings = spellings_of(invention)
        if spellings & taken:
            clashes[key] = Message("Another invention is called %(name)s. Rename one.", name=quoted(invention.name))
        taken |= spellings
    return clashes


def inclusion_fault(key: str, invention: Invented, catalogue: Catalogue) -> Text:
    """Why a trait cannot include those that it does, or "". The catalogue has the trait as it would be."""
    if not isinstance(invention, InventedTrait):
        return ""
    for other in invention.includes:
        grade = catalogue.grades[other]
        if grade.level:
            return Message("%(trait)s has levels, so it cannot come free with another.", trait=grade.trait.name)
        if other == key:
            return Message("A trait cannot include itself.")
        if key in catalogue.included[other]:
            return Message("That makes a loop: %(trait)s already includes this trait.", trait=grade.name)
    return ""
