"""Finding troop types in lists, and making units of them."""

from typing import NamedTuple

from armybuilder.armies.loading import LoadedArmy, load_all
from armybuilder.books.shelf import LoadedList, Shelf, name_in_units
from armybuilder.models import Army, Unit
from rules.engine.documents import UnitDesign
from rules.engine.legions.army_list import enlist
from rules.engine.legions.design import Design
from rules.engine.messages import Text
from rules.engine.roster import Card
from rules.engine.searching import Search


class Matches(NamedTuple):
    """The troop types that a search found in one list."""

    army_list: LoadedArmy
    troop_types: list[tuple[Unit, Card]]


def search(shelf: Shelf, chosen: Army | None, category: str, query: str) -> list[Matches]:
    """A category's troop types in the chosen list. A query looks in every list, starting with that one."""
    ids = [shelved.army.pk for shelved in shelf.lists if query or shelved.army == chosen]
    lists = load_all(Army.objects.filter(pk__in=ids))
    lists.sort(key=lambda army_list: army_list.army != chosen)
    found = (_matches(army_list, category, Search(query)) for army_list in lists)
    return [matches for matches in found if matches.troop_types]


def _matches(army_list: LoadedArmy, category: str, wanted: Search) -> Matches:
    troop_types = [
        (row, card)
        for row, design, card in zip(army_list.units, army_list.design.units, army_list.roster.cards, strict=True)
        if card.category == category and wanted.finds(*_shown(army_list, card), *_former_names(army_list, design))
    ]
    return Matches(army_list, troop_types)


def _shown(army_list: LoadedArmy, card: Card) -> list[Text]:
    return [army_list.roster.name, card.name, card.subtitle, *card.gear, *(term.text for term in card.details)]


def _former_names(army_list: LoadedArmy, design: UnitDesign) -> list[str]:
    entries = (getattr(army_list.catalogue, group)[key] for group, key in design.chosen())
    return [name for entry in entries for name in getattr(entry, "trait", entry).former_names]


def enlisted(army_list: LoadedList) -> dict[int, Design]:
    """A new unit of each troop type, by the troop type's id."""
    name = name_in_units(army_list.army)
    is_starter = bool(army_list.army.starter)
    return {
        row.pk: enlist(troop_type, name, is_starter, army_list.catalogue)
        for row, troop_type in zip(army_list.units, army_list.design.units, strict=True)
    }
