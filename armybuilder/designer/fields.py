"""How each field of the designer's form changes a design."""

from collections import Counter
from functools import partial
from typing import Any

from django.http import QueryDict

from armybuilder.autosave import Reader, apply_fields, number
from armybuilder.writes.edits import Edit, Faults
from rules.legions.catalogue import Catalogue
from rules.legions.design import Design
from rules.legions.entries import ARMOUR_SLOTS
from rules.legions.limits import SHARES
from rules.legions.stats import STATS
from rules.text import quoted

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


def _ticked(held: tuple[str, ...], posted: QueryDict, name: str, repeats: bool = False) -> list[str]:
    """What it already had keeps its place: the first weapon listed is the one that it uses."""
    wanted = Counter(key for key in posted.getlist(name) if key)
    if not repeats:
        wanted = Counter(wanted.keys())
    kept = []
    for key in held:
        if wanted[key]:
            kept.append(key)
            wanted[key] -= 1
    return [*kept, *wanted.elements()]


def _text(name: str, design: Design, posted: QueryDict) -> Design:
    return design.changed(**{name: posted.get(name, "")})


def _number(name: str, design: Design, posted: QueryDict) -> Design:
    return design.changed(**{name: number(posted.get(name, ""))})


def _list(name: str, design: Design, posted: QueryDict) -> Design:
    return design.changed(**{name: _ticked(getattr(design, name), posted, name)})


def _size(design: Design, posted: QueryDict) -> Design:
    return design.changed(**size_changes(design, posted.get("size", ""), posted.get("troop_category", "")))


def _stat(key: str, design: Design, posted: QueryDict) -> Design:
    stats = {**design.stats, key: number(posted.get(key, ""))}
    return design.changed(stats={stat: value for stat, value in stats.items() if value is not None})


def _mount(design: Design, posted: QueryDict) -> Design:
    return design.changed(mount=posted.get("mount") or None)


def _armour(slot: str, catalogue: Catalogue, design: Design, posted: QueryDict) -> Design:
    chosen = _ticked((), posted, slot)
    in_slot = {key for key, piece in catalogue.armour.items() if piece.slot == slot}
    kept = [key for key in design.armour if key not in in_slot or key in chosen]
    return design.changed(armour=list(dict.fromkeys([*kept, *chosen])))


def _items(catalogue: Catalogue, design: Design, posted: QueryDict) -> Design:
    items: list[str] = []
    for key in _ticked(design.items, posted, "items", repeats=True):
        if key not in items or (key in catalogue.items and catalogue.items[key].kind == "potion"):
            items.append(key)
    return design.changed(items=items)


def _mage(design: Design, posted: QueryDict) -> Design:
    if not (level := number(posted.get("mage_level", ""))):
        return design.changed(mage=None)
    realms = _ticked(design.mage.realms if design.mage else (), posted, "realms")
    return design.changed(mage={"level": level, "mana": number(posted.get("mana", ""), blank=0), "realms": realms})


def _scrolls(design: Design, posted: QueryDict) -> Design:
    picked = [value.rpartition(":") for value in posted.getlist("scrolls") if value]
    return design.changed(scrolls=[{"realm": realm, "level": number(level)} for realm, _, level in picked])


def _extras(design: Design, posted: QueryDict) -> Design:
    rows = zip(*(posted.getlist(f"extra_{part}") for part in ("name", "points", "text")), strict=False)
    filled = [(name, points, text) for name, points, text in rows if (name + points + text).strip()]
    return design.changed(extras=[{"name": n, "points": number(p, blank=0), "text": t} for n, p, t in filled])


def _checked(read: Reader[Design], catalogue: Catalogue, design: Design, posted: QueryDict) -> Design:
    changed = read(design, posted)
    for group, key in changed.entries():
        if key not in getattr(catalogue, group):
            raise ValueError(f"cannot be {quoted(key)}, which is not in the catalogue. Reload the page")
    return changed


def edit_design(design: Design, posted: QueryDict, catalogue: Catalogue) -> tuple[list[Edit], Faults]:
    fields: dict[str, tuple[str, Reader[Design]]] = {
        "name": ("the name", partial(_text, "name")),
        "notes": ("the notes", partial(_text, "notes")),
        "race": ("the race", partial(_text, "race")),
        "category": ("the category", partial(_text, "category")),
        "size": ("the size", _size),
        "copies": ("the copies", partial(_number, "copies")),
        "base_width": ("the base width", partial(_number, "base_width")),
        "mount": ("the mount", _mount),
        "weapons": ("the weapons", partial(_list, "weapons")),
        "traits": ("the traits", partial(_list, "traits")),
        "items": ("the items", partial(_items, catalogue)),
        "mage": ("the magic", _mage),
        "scrolls": ("the scrolls", _scrolls),
        "extras": ("the extras", _extras),
        **{key: (f"the {stat.label}", partial(_stat, key)) for key, stat in STATS.items()},
        **{slot: (f"the {noun}", partial(_armour, slot, catalogue)) for slot, noun in ARMOUR_SLOTS.items()},
    }
    checked = {name: (label, partial(_checked, read, catalogue)) for name, (label, read) in fields.items()}
    return apply_fields(design, posted, checked)
