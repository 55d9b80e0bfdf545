"""The lists that a visitor can build from: their own, then the site's starter lists."""

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from armybuilder.armies.loading import LoadedArmy, title_of
from armybuilder.core.access import own_armies
from armybuilder.games.legions.game import LEGIONS_LIST
from armybuilder.models import Army
from rules.engine.legions.army_list import enlist
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design, ListDesign


def _counted(lists: QuerySet[Army]) -> QuerySet[Army]:
    return lists.annotate(troop_types=Count("units", filter=Q(units__removed=False)))


def own_lists(request: HttpRequest) -> list[Army]:
    return list(_counted(own_armies(request).filter(game=LEGIONS_LIST.key)).order_by("-updated"))


def starter_lists() -> list[Army]:
    return sorted(_counted(Army.objects.filter(starter__gt="", binned=None)), key=lambda starter: starter.pk)


def available_lists(request: HttpRequest) -> list[Army]:
    return own_lists(request) + starter_lists()


def chosen_list(lists: list[Army], slug: str | None, army: LoadedArmy[ArmyDesign, Catalogue]) -> Army | None:
    """The one asked for, or else the one that the army drew on last."""
    if slug:
        return next((found for found in lists if found.slug == slug), None)
    by_origin = {(str(title_of(found)), bool(found.starter)): found for found in reversed(lists)}
    origins = [(unit.from_list.list, unit.from_list.starter) for unit in army.design.units if unit.from_list]
    first = next((found for found in lists if found.slug == army.army.first_list), None)
    return next((by_origin[origin] for origin in reversed(origins) if origin in by_origin), first)


def enlisted(army_list: LoadedArmy[ListDesign, Catalogue]) -> list[Design]:
    """A unit of each of its troop types."""
    name, starter = str(army_list.roster.name), bool(army_list.army.starter)
    return [enlist(troop, name, starter, army_list.catalogue) for troop in army_list.design.units]
