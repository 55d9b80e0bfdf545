"""How each field of the designer's form changes a design."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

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
from rules.engine.legions.limits import SHARES
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message
from rules.engine.text import quoted

DesignT = TypeVar("DesignT", bound=Design)

# One control sets both a design's kind and its number of stands. These are its values and their labels.
SIZES = {"4": "4 stands", "6": "6 stands", "single": "Single stand", "character": "Character"}


def unit_fields(catalogue: Catalogue) -> Fields[DesignT]:
    mage_labels = {"level": Message("level"), "mana": Message("mana"), "realms": Message("realms")}
    fields: dict[str, Field[DesignT]] = {
        **common_unit_fields(),
        "race": text_field("race", Message("the race")),
        "category": text_field("category", Message("the category")),
        "size": Field(Message("the size"), _read_size),
        "base_width": number_field("base_width", Message("the base width")),
        "mount": Field(Message("the mount"), _read_mount),
        "body": Field(Message("the body armour"), partial(_read_armour, "body", catalogue)),
        "shield": Field(Message("the shield"), partial(_read_armour, "shield", catalogue)),
        "barding": Field(Message("the barding"), partial(_read_armour, "barding", catalogue)),
        "weapons": ticked_field("weapons", Message("the weapons")),
        "traits": ticked_field("traits", Message("the traits")),
        "items": Field(Message("the items"), partial(_read_items, catalogue)),
        "mage": Field(Message("the magic"), _read_mage, part_labels=mage_labels),
        "scrolls": Field(Message("the scrolls"), _read_scrolls),
        "extras": Field(Message("the extras"), _read_extras),
    }
    for key, stat in STATS.items():
        fields[key] = Field(Message("the %(stat)s", stat=stat.label), partial(_read_stat, key))
    return checked_against(catalogue, fields)


def checked_against(catalogue: Catalogue, fields: Fields[DesignT]) -> Fields[DesignT]:
    """The same fields, but each refuses a key that the catalogue does not have."""
    return {name: replace(field, read=partial(_read_checked, field.read, catalogue)) for name, field in fields.items()}


def size_of(design: Design) -> str:
    """Its key in SIZES."""
    return str(design.stands) if design.kind == "multi" else design.kind


def size_changes(design: Design, size: str, troop_category: str = "common") -> dict[str, object]:
    """A character moves to Heroes & Legends, and on ceasing to be one goes back to `troop_category`."""
    changes: dict[str, object] = {"kind": size, "stands": 1}
    if size.isdigit():
        changes = {"kind": "multi", "stands": int(size)}

    was_character = design.kind == "character"
    is_character = size == "character"
    if is_character and not was_character:
        changes["category"] = "heroes"
    elif was_character and not is_character and design.category == "heroes":
        changes["category"] = troop_category if troop_category in SHARES else "common"
    return changes


def _read_checked(read: Reader[DesignT], catalogue: Catalogue, design: DesignT, values: FormValues) -> DesignT:
    changed = read(design, values)
    for group, key in changed.entries():
        if key not in getattr(catalogue, group):
            raise ValueError(
                Message("cannot be %(key)s, which is not in the catalogue. Reload the page", key=quoted(key))
            )
    return changed


def _read_size(design: DesignT, values: FormValues) -> DesignT:
    size = values.text("size")
    if size not in SIZES:
        raise ValueError(Message("cannot be %(value)s", value=quoted(size)))
    return design.changed(**size_changes(design, size, values.text("troop_category")))


def _read_stat(key: str, design: DesignT, values: FormValues) -> DesignT:
    """An empty box takes the stat back to its race's."""
    stats = {**design.stats, key: read_number(values.text(key))}
    if stats[key] is None:
        del stats[key]
    return design.changed(stats=stats)


def _read_mount(design: DesignT, values: FormValues) -> DesignT:
    return design.changed(mount=values.text("mount") or None)


def _read_armour(slot: str, catalogue: Catalogue, design: DesignT, values: FormValues) -> DesignT:
    """Each slot is a field of its own, and leaves the pieces in the other slots alone."""
    chosen = values.ticked(slot, held=())
    fits_slot = {key for key, piece in catalogue.armour.items() if piece.slot == slot}
    kept = [key for key in design.armour if key in chosen or key not in fits_slot]
    without_repeats = list(dict.fromkeys([*kept, *chosen]))
    return design.changed(armour=without_repeats)


def _read_items(catalogue: Catalogue, design: DesignT, values: FormValues) -> DesignT:
    """Only a potion can be had twice."""
    items: list[str] = []
    for key in values.ticked("items", held=design.items, repeats=True):
        is_potion = key in catalogue.items and catalogue.items[key].kind == "potion"
        if is_potion or key not in items:
            items.append(key)
    return design.changed(items=items)


def _read_mage(design: DesignT, values: FormValues) -> DesignT:
    level = read_number(values.text("mage_level"))
    if not level:
        return design.changed(mage=None)
    mana = read_number(values.text("mana"), blank=0)
    realms = values.ticked("realms", held=design.mage.realms if design.mage else ())
    return design.changed(mage={"level": level, "mana": mana, "realms": realms})


def _read_scrolls(design: DesignT, values: FormValues) -> DesignT:
    """Each line's value is REALM:LEVEL, or empty until a spell is chosen."""
    scrolls = []
    for value in values.texts("scrolls"):
        if value:
            realm, _colon, level = value.rpartition(":")
            scrolls.append({"realm": realm, "level": read_number(level)})
    return design.changed(scrolls=scrolls)


def _read_extras(design: DesignT, values: FormValues) -> DesignT:
    extras = []
    for row in values.rows("extra", columns=("name", "points", "text")):
        is_filled_in = any(text.strip() for text in row.values())
        if is_filled_in:
            extras.append({**row, "points": read_number(row["points"], blank=0)})
    return design.changed(extras=extras)
