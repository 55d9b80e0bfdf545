"""How each control of the designer changes a design."""

from functools import partial
from typing import TypeVar

from armybuilder.core.errors import Refused
from armybuilder.games.fields import (
    Entered,
    Field,
    Fields,
    RowList,
    RowLists,
    choice_field,
    common_unit_fields,
    list_field,
    number_field,
    offered,
    text_field,
    toggled,
)
from armybuilder.games.legions.designer.memory import halving_of, mage_of, troops_category
from armybuilder.games.unit_form import Remembered
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import MAX_LIST, Design, Extra, Mage, Scroll
from rules.engine.legions.stand import build_stand
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import in_stands
from rules.engine.messages import Message, Text
from rules.engine.numbers import read_number

DesignT = TypeVar("DesignT", bound=Design)

# One control sets both a design's kind and its number of stands. These are its keys and their labels.
SIZES: dict[str, Text] = {
    "4": in_stands(4),
    "6": in_stands(6),
    "single": Message("Single stand"),
    "character": Message("Character"),
}
ARMOUR_SLOTS = {"body": Message("Body armour"), "shield": Message("Shield"), "barding": Message("Barding")}
MAGE_LEVELS = range(1, 6)  # which are the levels of spells and scrolls too

EXTRA_FIELDS: Fields[Extra] = {
    "name": text_field("name", Message("Name")),
    "points": number_field("points", Message("Points a stand"), blank=0),
    "text": text_field("text", Message("What it does")),
}
ROW_LISTS: RowLists = {"extras": RowList(Message("Rules of your own"), Extra(name="Extra"), EXTRA_FIELDS)}


def unit_fields(catalogue: Catalogue, remembered: Remembered) -> Fields[DesignT]:
    size: Field[DesignT] = Field(Message("Size"), partial(_set_size, remembered))
    fields: dict[str, Field[DesignT]] = {
        **common_unit_fields(),
        "race": choice_field("race", Message("Race")),
        "category": choice_field("category", Message("Category")),
        "kind": size,
        "stands": size,
        "base_width": number_field("base_width", Message("Base width")),
        "mount": Field(Message("Mount"), _set_mount),
        "weapons": list_field("weapons", Message("Weapons")),
        "traits": Field(Message("Traits"), partial(_set_trait, catalogue, remembered)),
        "hates": text_field("hates", Message("Hated enemy")),
        "halved": Field(Message("Halved stats"), partial(_set_halved, catalogue, remembered)),
        "items": list_field("items", Message("Items")),
        "potions": Field(Message("Potions"), partial(_set_potions, catalogue)),
        "mage.level": Field(Message("Mage's level"), partial(_set_mage_level, catalogue, remembered)),
        "mage.mana": Field(Message("Mana"), _set_mana),
        "mage.realms": Field(Message("Realms"), _set_realm),
        "scrolls": Field(Message("Scrolls"), _set_scrolls),
    }
    for slot, label in ARMOUR_SLOTS.items():
        fields[f"armour.{slot}"] = Field(label, partial(_set_slot, catalogue, "armour"))
    for key, stat in STATS.items():
        fields[f"stats.{key}"] = Field(stat.label, partial(_set_stat, catalogue, key))
    return fields


def slot_of(field: str, key: str, catalogue: Catalogue) -> str:
    """A stand has one piece of each kind of armour, and one level of a trait."""
    if field == "armour" and key in catalogue.armour:
        return catalogue.armour[key].slot
    if field == "traits" and key in catalogue.grades:
        return catalogue.grades[key].trait.key
    return key


def in_its_slot(design: Design, field: str, key: str, catalogue: Catalogue) -> tuple[str, ...]:
    """The design's list `field` with this key, and without whatever else had its slot."""
    slot = slot_of(field, key, catalogue)
    kept = [held for held in getattr(design, field) if held == key or slot_of(field, held, catalogue) != slot]
    return tuple(toggled(kept, Entered(key)))


def size_of(design: Design) -> str:
    """Its key in SIZES."""
    return str(design.stands) if design.kind == "multi" else design.kind


def size_changes(design: Design, size: str, remembered: Remembered) -> dict[str, object]:
    """A character moves to Heroes & Legends, and on ceasing to be one goes back to where it was."""
    changes: dict[str, object] = {"kind": size, "stands": 1}
    if size.isdigit():
        changes = {"kind": "multi", "stands": int(size)}

    was_character = design.kind == "character"
    is_character = size == "character"
    if is_character and not was_character:
        changes["category"] = "heroes"
    elif was_character and not is_character and design.category == "heroes":
        changes["category"] = troops_category(remembered)
    return changes


def scroll_key(scroll: Scroll) -> str:
    return f"{scroll.realm}:{scroll.level}"


def _set_size(remembered: Remembered, design: DesignT, entered: Entered) -> DesignT:
    offered(entered.key, SIZES)
    return design.changed(**size_changes(design, entered.key, remembered))


def _set_stat(catalogue: Catalogue, key: str, design: DesignT, entered: Entered) -> DesignT:
    """At the race's value, or with an empty box, the stat follows its race again."""
    stats = {**design.stats, key: read_number(entered.text)}
    if stats[key] in (None, build_stand(design, catalogue).guideline(key)):
        del stats[key]
    return design.changed(stats=stats)


def _set_mount(design: DesignT, entered: Entered) -> DesignT:
    return design.changed(mount=entered.key or None)


def _set_slot(catalogue: Catalogue, field: str, design: DesignT, entered: Entered) -> DesignT:
    """The later choice for a slot replaces the earlier, whoever made it."""
    if not entered.on:
        return design.changed(**{field: toggled(getattr(design, field), entered)})
    return design.changed(**{field: in_its_slot(design, field, entered.key, catalogue)})


def without_trait(design: DesignT, key: str, remembered: Remembered, catalogue: Catalogue) -> DesignT:
    """The halving goes with Light Troops, since its checkbox does."""
    halving = halving_of(design, remembered, catalogue)
    if key == "light-troops" and key in design.traits and halving.is_done(design):
        design = halving.undone(design)
    return design.model_copy(update={"traits": tuple(held for held in design.traits if held != key)})


def _set_trait(catalogue: Catalogue, remembered: Remembered, design: DesignT, entered: Entered) -> DesignT:
    if not entered.on:
        return without_trait(design, entered.key, remembered, catalogue)
    return _set_slot(catalogue, "traits", design, entered)


def _set_halved(catalogue: Catalogue, remembered: Remembered, design: DesignT, entered: Entered) -> DesignT:
    halving = halving_of(design, remembered, catalogue)
    return halving.done(design) if entered.on else halving.undone(design)


def _count(entered: Entered) -> int:
    count = read_number(entered.text, blank=0)
    if not isinstance(count, int) or not 0 <= count <= MAX_LIST:
        raise Refused(Message("Type a whole number from 0 to %(most)s.", most=MAX_LIST))
    return count


def _set_potions(catalogue: Catalogue, design: DesignT, entered: Entered) -> DesignT:
    """Only a potion can be had twice."""
    offered(entered.key, {key: item for key, item in catalogue.items.items() if item.kind == "potion"})
    count = _count(entered)
    if count == design.items.count(entered.key):
        return design
    others = [key for key in design.items if key != entered.key]
    return design.changed(items=others + [entered.key] * count)


def _set_scrolls(design: DesignT, entered: Entered) -> DesignT:
    """Its key is that of one spell's scroll, and its text is how many of those."""
    realm, _colon, level = entered.key.rpartition(":")
    scroll = Scroll.model_validate({"realm": realm, "level": read_number(level)})
    count = _count(entered)
    if count == design.scrolls.count(scroll):
        return design
    others = [held for held in design.scrolls if held != scroll]
    return design.changed(scrolls=others + [scroll] * count)


def _set_mage_level(catalogue: Catalogue, remembered: Remembered, design: DesignT, entered: Entered) -> DesignT:
    if not entered.key:
        return design.changed(mage=None)
    return design.changed(mage=mage_of(design, remembered, catalogue).changed(level=read_number(entered.key)))


def _mage(design: Design) -> Mage:
    if not design.mage:
        raise Refused(Message("It is no mage. Choose a level first."))
    return design.mage


def _set_mana(design: DesignT, entered: Entered) -> DesignT:
    return design.changed(mage=_mage(design).changed(mana=read_number(entered.text, blank=0)))


def _set_realm(design: DesignT, entered: Entered) -> DesignT:
    mage = _mage(design)
    return design.changed(mage=mage.changed(realms=toggled(mage.realms, entered)))
