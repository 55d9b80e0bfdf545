"""The lists that a visitor can build from: their own, then the site's starter lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from armybuilder.armies.loading import LoadedArmy, title_of
from armybuilder.armies.summaries import Summary, summarised
from armybuilder.games.legions.game import LEGIONS_LIST
from armybuilder.models import Army
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, ListDesign
from rules.engine.messages import Text, in_english

LoadedLegionsArmy = LoadedArmy[ArmyDesign, Catalogue]
LoadedList = LoadedArmy[ListDesign, Catalogue]


@dataclass(frozen=True)
class ShelvedList:
    """A list as a menu or a tile shows it. Its troop types are counted, and not loaded."""

    army: Army
    troop_types: int

    @property
    def title(self) -> Text:
        return title_of(self.army)


@dataclass(frozen=True)
class Shelf:
    own: list[ShelvedList]
    starters: list[ShelvedList]

    @property
    def lists(self) -> list[ShelvedList]:
        return self.own + self.starters

    @property
    def summaries(self) -> list[tuple[Army, Summary]]:
        return summarised([shelved.army for shelved in self.lists])

    def find(self, slug: str) -> Army | None:
        return find_list(self.lists, slug)

    def chosen_for(self, army: LoadedLegionsArmy, slug: str) -> Army | None:
        """The list that is asked for. With no slug, the one that the army drew on last, or else was begun from."""
        if slug:
            return self.find(slug)
        for unit in reversed(army.design.units):
            found = unit.from_list and self._named(unit.from_list.list, unit.from_list.starter)
            if found:
                return found
        return self.find(army.army.first_list)

    def first_with_troop_types(self) -> Army | None:
        return next((shelved.army for shelved in self.lists if shelved.troop_types), None)

    def _named(self, name: str, is_starter: bool) -> Army | None:
        for shelved in self.lists:
            if bool(shelved.army.starter) == is_starter and name_in_units(shelved.army) == name:
                return shelved.army
        return None


def shelf_of(own_armies: QuerySet[Army]) -> Shelf:
    starters = _shelved(Army.objects.filter(starter__gt="", binned=None))
    starters.sort(key=lambda shelved: shelved.army.pk)  # asked to sort by id, SQLite would read every army
    return Shelf(own=lists_among(own_armies), starters=starters)


def lists_among(armies: QuerySet[Army]) -> list[ShelvedList]:
    """The last changed comes first."""
    return _shelved(armies.filter(game=LEGIONS_LIST.key).order_by("-updated"))


def find_list(lists: Sequence[ShelvedList], slug: str) -> Army | None:
    return next((shelved.army for shelved in lists if shelved.army.slug == slug), None)


def name_in_units(army_list: Army) -> str:
    """What a unit stores of the list that it came from. It is the same whatever language its player reads."""
    return in_english(title_of(army_list))


def _shelved(lists: QuerySet[Army]) -> list[ShelvedList]:
    counted = lists.defer("receipt").annotate(troop_types=Count("units", filter=Q(units__removed=False)))
    return [ShelvedList(army, army.troop_types) for army in counted]
