"""How each field of the designer's form changes a design."""

from functools import partial
from typing import Any, TypeVar

from armybuilder.core.numbers import read_number
from armybuilder.games.fields import (
    Field,
    Fields,
    FormValues,
    Reader,
    common_unit_fields,
    number_field,
    text_field,
    ticked_field,
)
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design
from rules.engine.legions.entries import ARMOUR_SLOTS
from rules.engine.legions.limits import SHARES
from rules.engine.legions.stats import STATS
from rules.engine.text import quoted

DesignT = TypeVar("DesignT", bound=Design)

SIZES = {"4": "4 stands", "6": "6 stands", "single": "Single stand", "character": "Character"}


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


def _size(design: DesignT, values: FormValues) -> DesignT:
    return design.changed(**size_changes(design, values.text("size"), values.text("troop_category")))


def _stat(key: str, design: DesignT, values: FormValues) -> DesignT:
    stats = {**design.stats, key: read_number(values.text(key))}
    return design.changed(stats={stat: value for stat, value in stats.items() if value is not None})


def _mount(design: DesignT, values: FormValues) -> DesignT:
    return design.changed(mount=values.text("mount") or None)


def _armour(slot: str, catalogue: Catalogue, design: DesignT, values: FormValues) -> DesignT:
    chosen = values.ticked(slot, ())
    in_slot = {key for key, piece in catalogue.armour.items() if piece.slot == slot}
    kept = [key for key in design.armour if key not in in_slot or key in chosen]
    return design.changed(armour=list(dict.fromkeys([*kept, *chosen])))


def _items(catalogue: Catalogue, design: DesignT, values: FormValues) -> DesignT:
    items: list[str] = []
    for key in values.ticked("items", design.items, repeats=True):
        if key not in items or (key in catalogue.items and catalogue.items[key].kind == "potion"):
            items.append(key)
    return design.changed(items=items)


def _mage(design: DesignT, values: FormValues) -> DesignT:
    if not (level := read_number(values.text("mage_level"))):
        return design.changed(mage=None)
    realms = values.ticked("realms", design.mage.realms if design.mage else ())
    return design.changed(mage={"level": level, "mana": read_number(values.text("mana"), blank=0), "realms": realms})


def _scrolls(design: DesignT, values: FormValues) -> DesignT:
    picked = [value.rpartition(":") for value in values.texts("scrolls") if value]
    return design.changed(scrolls=[{"realm": realm, "level": read_number(level)} for realm, _, level in picked])


def _extras(design: DesignT, values: FormValues) -> DesignT:
    filled = [row for row in values.rows("extra", ("name", "points", "text")) if "".join(row.values()).strip()]
    return design.changed(extras=[{**row, "points": read_number(row["points"], blank=0)} for row in filled])


def _checked(read: Reader[DesignT], catalogue: Catalogue, design: DesignT, values: FormValues) -> DesignT:
    changed = read(design, values)
    for group, key in changed.entries():
        if key not in getattr(catalogue, group):
            raise ValueError(f"cannot be {quoted(key)}, which is not in the catalogue. Reload the page")
    return changed


def unit_fields(catalogue: Catalogue) -> Fields[DesignT]:
    fields: Fields[DesignT] = {
        **common_unit_fields(),
        "race": text_field("race", "the race"),
        "category": text_field("category", "the category"),
        "size": Field("the size", _size),
        "base_width": number_field("base_width", "the base width"),
        "mount": Field("the mount", _mount),
        "weapons": ticked_field("weapons", "the weapons"),
        "traits": ticked_field("traits", "the traits"),
        "items": Field("the items", partial(_items, catalogue)),
        "mage": Field("the magic", _mage, {"level": "level", "mana": "mana", "realms": "realms"}),
        "scrolls": Field("the scrolls", _scrolls),
        "extras": Field("the extras", _extras),
        **{key: Field(f"the {stat.label}", partial(_stat, key)) for key, stat in STATS.items()},
        **{slot: Field(f"the {noun}", partial(_armour, slot, catalogue)) for slot, noun in ARMOUR_SLOTS.items()},
    }
    return checked(fields, catalogue)


def checked(fields: Fields[DesignT], catalogue: Catalogue) -> Fields[DesignT]:
    return {
        name: Field(field.label, partial(_checked, field.read, catalogue), field.part_labels)
        for name, field in fields.items()
    }
