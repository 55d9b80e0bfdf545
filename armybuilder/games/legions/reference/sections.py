"""The pages of the reference."""

from collections.abc import Callable
from dataclasses import dataclass

from armybuilder.games.legions.reference import costs, entries, glossary
from armybuilder.games.tables import Row, Table
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.rulings import RULINGS
from rules.engine.messages import Message, Text, in_context, joined


@dataclass(frozen=True)
class Section:
    title: Text
    tables: Callable[[Catalogue], list[Table]]


def _ruling_tables(catalogue: Catalogue) -> list[Table]:
    rows = []
    for key, ruling in RULINGS.items():
        book = Message("The book: %(text)s", text=ruling.book)
        ours = Message("Our ruling: %(text)s", text=ruling.muster)
        rows.append(Row(anchor=key, name=ruling.title, cells=(), text=joined("\n", [book, ours])))
    note = Message("Where the book is silent or at odds with itself, Muster has to choose.")
    return [Table(Message("Rulings"), columns=(), rows=rows, note=note)]


# By their names in an address.
SECTIONS = {
    "costs": Section(in_context("section of the reference", "Costs"), costs.cost_tables),
    "races": Section(Message("Races"), entries.race_tables),
    "mounts": Section(Message("Mounts and armour"), entries.mount_and_armour_tables),
    "weapons": Section(Message("Weapons"), entries.weapon_tables),
    "traits": Section(Message("Traits"), entries.trait_tables),
    "items": Section(Message("Items"), entries.item_tables),
    "spells": Section(Message("Spells"), entries.spell_tables),
    "rulings": Section(Message("Rulings"), _ruling_tables),
    "glossary": Section(Message("Glossary"), glossary.glossary_tables),
}


def all_tables(catalogue: Catalogue) -> list[Table]:
    return [table for section in SECTIONS.values() for table in section.tables(catalogue)]
