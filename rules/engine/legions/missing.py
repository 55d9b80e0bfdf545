"""A design that names an entry which the site no longer has, made fit to price."""

from typing import TypeVar

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import OFFERED, Design, TroopType

DesignT = TypeVar("DesignT", bound=Design)

STAND_IN_RACE = "human"  # the book's entries can never be deleted
_LISTS = {"armour": "armour", "weapons": "weapons", "traits": "grades", "items": "items"}


def without_missing(design: DesignT, catalogue: Catalogue) -> DesignT:
    def kept(keys: tuple[str, ...], group: str) -> list[str]:
        return [key for key in keys if key in getattr(catalogue, group)]

    changes: dict[str, object] = {field: kept(getattr(design, field), group) for field, group in _LISTS.items()}
    changes["scrolls"] = [scroll for scroll in design.scrolls if scroll.realm in catalogue.realms]
    if design.race not in catalogue.races:
        changes["race"] = STAND_IN_RACE
    if design.mount not in catalogue.mounts:
        changes["mount"] = None
    if design.mage:
        changes["mage"] = design.mage.changed(realms=kept(design.mage.realms, "realms"))
    if design.from_list:
        troop_type = without_missing(design.from_list.troop_type, catalogue)
        changes["from_list"] = design.from_list.changed(troop_type=troop_type)
    if isinstance(design, TroopType):
        offered = {field: kept(getattr(design.upgrades, field), group) for field, group in OFFERED.items()}
        changes["upgrades"] = design.upgrades.changed(**offered)
    return design.changed(**changes)
