"""How each field of the designer's form changes a design."""

from functools import partial
from typing import Any

from django.http import QueryDict

from armybuilder.editing import (
    COPIES,
    NAME_AND_NOTES,
    Fields,
    Reader,
    number,
    posted_rows,
    set_flag,
    set_number,
    set_text,
    set_ticked,
    ticked,
)
from rules.legions.catalogue import Catalogue
from rules.legions.design import Design
from rules.legions.entries import ARMOUR_SLOTS
from rules.legions.limits import SHARES
from rules.legions.stats import STATS
from rules.text import quoted

SIZES = {"4": "4 stands", "6": "6 stands", "single": "Single stand", "character": "Character"}
LIFT_CAPS: Fields[Any] = {"lift_caps": ("the caps", partial(set_flag, "lift_caps"))}


def size_of(design: Design) -> str:
    return str(design.stands) if design.kind == "multi" else design.kind


def size_changes(design: Design, size: str, troop_category: str = "common") -> dict[str, Any]:
    """A character moves to Heroes & Legends, and on ceasing to be one goes back to `troop_category`."""
    if size not in SIZES:
        raise ValueError(f"cannot be {quoted(size)}")
    changes: dict[str, Any] = {"kind": "multi", "stands": int(size)} if size.isdigit() else {"kind": size, "stands": 1}
    if size == "character" and design.kind != "character":
        changes["category"] = "heroes"
    elif size != "character" and design.kind == "character" and design.category == "heroes":
        changes["category"] = troop_category if troop_category in SHARES else "common"
    return changes


def _size(design: Design, posted: QueryDict) -> Design:
    return design.changed(**size_changes(design, posted.get("size", ""), posted.get("troop_category", "")))


def _stat(key: str, design: Design, posted: QueryDict) -> Design:
    stats = {**design.stats, key: number(posted.get(key, ""))}
    return design.changed(stats={stat: value for stat, value in stats.items() if value is not None})


def _mount(design: Design, posted: QueryDict) -> Design:
    return design.changed(mount=posted.get("mount") or None)


def _armour(slot: str, catalogue: Catalogue, design: Design, posted: QueryDict) -> Design:
    chosen = ticked((), posted, slot)
    in_slot = {key for key, piece in catalogue.armour.items() if piece.slot == slot}
    kept = [key for key in design.armour if key not in in_slot or key in chosen]
    return design.changed(armour=list(dict.fromkeys([*kept, *chosen])))


def _items(catalogue: Catalogue, design: Design, posted: QueryDict) -> Design:
    items: list[str] = []
    for key in ticked(design.items, posted, "items", repeats=True):
        if key not in items or (key in catalogue.items and catalogue.items[key].kind == "potion"):
            items.append(key)
    return design.changed(items=items)


def _mage(design: Design, posted: QueryDict) -> Design:
    if not (level := number(posted.get("mage_level", ""))):
        return design.changed(mage=None)
    realms = ticked(design.mage.realms if design.mage else (), posted, "realms")
    return design.changed(mage={"level": level, "mana": number(posted.get("mana", ""), blank=0), "realms": realms})


def _scrolls(design: Design, posted: QueryDict) -> Design:
    picked = [value.rpartition(":") for value in posted.getlist("scrolls") if value]
    return design.changed(scrolls=[{"realm": realm, "level": number(level)} for realm, _, level in picked])


def _extras(design: Design, posted: QueryDict) -> Design:
    filled = [row for row in posted_rows(posted, "extra", ("name", "points", "text")) if "".join(row.values()).strip()]
    return design.changed(extras=[{**row, "points": number(row["points"], blank=0)} for row in filled])


def _checked(read: Reader[Design], catalogue: Catalogue, design: Design, posted: QueryDict) -> Design:
    changed = read(design, posted)
    for group, key in changed.entries():
        if key not in getattr(catalogue, group):
            raise ValueError(f"cannot be {quoted(key)}, which is not in the catalogue. Reload the page")
    return changed


def unit_fields(catalogue: Catalogue) -> Fields[Design]:
    fields: dict[str, tuple[str, Reader[Design]]] = {
        **NAME_AND_NOTES,
        **COPIES,
        "race": ("the race", partial(set_text, "race")),
        "category": ("the category", partial(set_text, "category")),
        "size": ("the size", _size),
        "base_width": ("the base width", partial(set_number, "base_width")),
        "mount": ("the mount", _mount),
        "weapons": ("the weapons", partial(set_ticked, "weapons")),
        "traits": ("the traits", partial(set_ticked, "traits")),
        "items": ("the items", partial(_items, catalogue)),
        "mage": ("the magic", _mage),
        "scrolls": ("the scrolls", _scrolls),
        "extras": ("the extras", _extras),
        **{key: (f"the {stat.label}", partial(_stat, key)) for key, stat in STATS.items()},
        **{slot: (f"the {noun}", partial(_armour, slot, catalogue)) for slot, noun in ARMOUR_SLOTS.items()},
    }
    return checked(fields, catalogue)


def checked(fields: Fields[Any], catalogue: Catalogue) -> Fields[Any]:
    return {name: (label, partial(_checked, read, catalogue)) for name, (label, read) in fields.items()}
