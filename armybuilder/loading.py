"""From stored choices to a Roster."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from armybuilder.models import Army, EntryUse, Unit
from rules.catalogue import current_catalogue
from rules.legions.army import price_army
from rules.legions.catalogue import Catalogue
from rules.legions.design import ArmyDesign
from rules.roster import Roster


@dataclass(frozen=True)
class Loaded:
    """`units`, `design.units` and `roster.cards` run in step."""

    army: Army
    units: list[Unit]
    design: ArmyDesign
    catalogue: Catalogue
    roster: Roster


def load(army: Army) -> Loaded:
    # The catalogue is read last, so that it knows every entry that the units name.
    return priced(army, list(army.units.all()), current_catalogue())


def load_all(armies: QuerySet[Army]) -> list[Loaded]:
    found = list(armies.prefetch_related("units"))
    catalogue = current_catalogue()
    return [priced(army, list(army.units.all()), catalogue) for army in found]


def army_design(army: Army, units: Iterable[Unit]) -> ArmyDesign:
    return ArmyDesign.model_validate({**army.document, "units": [unit.document for unit in units]})


def priced(army: Army, units: list[Unit], catalogue: Catalogue) -> Loaded:
    design = army_design(army, units)
    return Loaded(army, units, design, catalogue, price_army(design, catalogue))


def count_uses(group: str) -> dict[str, int]:
    return dict(EntryUse.objects.filter(group=group).values_list("key").annotate(Count("id")))
