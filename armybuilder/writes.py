"""The one module that changes armies. Each function is a transaction, and holds the army's row while it runs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F, Max
from django.http import Http404
from django.utils import timezone

from armybuilder.loading import army_design
from armybuilder.models import Army, EntryUse, Owner, Unit, Versioned
from rules.documents import MAX_NAME, MAX_UNITS
from rules.legions.design import ArmyDesign, ArmySettings, Design

Faults = dict[str, str]  # by form field


class Refused(Exception):
    """A change that cannot be made, with the reason in a player's words."""


class Stale(Exception):
    """The document has changed elsewhere since this tab last saw it."""

    def __init__(self, version: int) -> None:
        self.version = version


@dataclass(frozen=True)
class Stamp:
    """Which tab writes, the how-manyth of its writes this is, and the version that it last saw."""

    tab: str
    turn: int
    version: int


@transaction.atomic
def create_army(owner: Owner, design: ArmyDesign) -> Army:
    army = Army.objects.create(owner=owner, document=design.model_dump(mode="json", exclude={"units"}))
    _insert_units(army, design.units, position=0)
    return army


@transaction.atomic
def copy_army(army: Army, owner: Owner) -> Army:
    design = army_design(army, army.units.all())
    if owner == army.owner:
        design = design.model_copy(update={"name": f"{design.title[: MAX_NAME - 7]} (copy)"})
    return create_army(owner, design)


def delete_army(army: Army) -> None:
    army.delete()


@transaction.atomic
def edit_settings(army: Army, stamp: Stamp, edit: Callable[[ArmySettings], tuple[ArmySettings, Faults]]) -> Faults:
    _hold(army)
    army.refresh_from_db()
    if not _is_due(army, stamp):
        return {}
    settings, faults = edit(ArmySettings.model_validate(army.document))
    _store(army, settings.model_dump(mode="json"), stamp)
    return faults


@transaction.atomic
def add_unit(army: Army, design: Design) -> Unit:
    _hold(army)
    _need_room(army)
    last = army.units.aggregate(last=Max("position"))["last"] or 0
    return _insert_units(army, [design], last + 1)[0]


@transaction.atomic
def duplicate_unit(unit: Unit) -> Unit:
    _hold_unit(unit)
    _need_room(unit.army)
    unit.army.units.filter(position__gt=unit.position).update(position=F("position") + 1)
    return _insert_units(unit.army, [Design.model_validate(unit.document)], unit.position + 1)[0]


@transaction.atomic
def edit_unit(unit: Unit, stamp: Stamp, edit: Callable[[Design], tuple[Design, Faults]]) -> Faults:
    _hold_unit(unit)
    if not _is_due(unit, stamp):
        return {}
    before = Design.model_validate(unit.document)
    design, faults = edit(before)
    _store(unit, design.model_dump(mode="json"), stamp)
    if set(design.entries()) != set(before.entries()):
        unit.uses.all().delete()
        EntryUse.objects.bulk_create(_uses(unit, design))
    return faults


@transaction.atomic
def move_unit(unit: Unit, up: bool) -> None:
    """Swaps it with the next unit of its category, since that is how an army is listed."""
    _hold_unit(unit)
    peers = [other for other in unit.army.units.all() if other.document["category"] == unit.document["category"]]
    place = peers.index(unit) + (-1 if up else 1)
    if 0 <= place < len(peers):
        unit.position, peers[place].position = peers[place].position, unit.position
        Unit.objects.bulk_update([unit, peers[place]], ["position"])


@transaction.atomic
def remove_unit(unit: Unit) -> None:
    _hold_unit(unit)
    unit.delete()


def _hold(army: Army) -> None:
    """Updating the row locks it on every database, so the writes to one army take turns."""
    if not Army.objects.filter(pk=army.pk).update(updated=timezone.now()):
        raise Http404


def _hold_unit(unit: Unit) -> None:
    _hold(unit.army)
    try:
        unit.refresh_from_db(fields=["document", "version", "tab", "turn", "position"])
    except Unit.DoesNotExist:
        raise Http404 from None


def _need_room(army: Army) -> None:
    if army.units.count() >= MAX_UNITS:
        raise Refused(f"An army holds at most {MAX_UNITS} units. Remove one, or raise a unit's copies instead.")


def _is_due(stored: Versioned, stamp: Stamp) -> bool:
    """False for a write that its own tab has since overtaken."""
    if stored.tab == stamp.tab:
        return stamp.turn > stored.turn
    if stored.version != stamp.version:
        raise Stale(stored.version)
    return True


def _store(stored: Versioned, document: dict[str, Any], stamp: Stamp) -> None:
    stored.version += document != stored.document
    stored.document, stored.tab, stored.turn = document, stamp.tab, stamp.turn
    stored.save(update_fields=["document", "version", "tab", "turn"])


def _insert_units(army: Army, designs: Iterable[Design], position: int) -> list[Unit]:
    designs = list(designs)
    units = Unit.objects.bulk_create(
        Unit(army=army, position=place, document=design.model_dump(mode="json"))
        for place, design in enumerate(designs, start=position)
    )
    EntryUse.objects.bulk_create(
        use for unit, design in zip(units, designs, strict=True) for use in _uses(unit, design)
    )
    return units


def _uses(unit: Unit, design: Design) -> list[EntryUse]:
    return [EntryUse(unit=unit, group=group, key=key) for group, key in set(design.entries())]
