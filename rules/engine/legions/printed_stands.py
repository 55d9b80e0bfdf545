"""A snapshot of format 1 holds its cards in English, and no choices. So each unit is read off its card."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

from rules.engine.documents import MAX_NAME
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import MAX_LIST, Design
from rules.engine.legions.names import known_key
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.roster import Card

_FIELDS = {"armour": "armour", "weapons": "weapons", "grades": "traits", "items": "items"}  # by the catalogue's group
_BASE = re.compile(r"(\d+) mm base")
_MAGE = re.compile(r"Level (?P<level>\d) mage \((?P<mana>\d+) mana(?:; (?P<realms>.*))?\)")
_SCROLL = re.compile(r"Scroll of (?P<realm>.+) (?P<level>[1-5])")
_COUNT = re.compile(r" × (\d+)$")


def stand_from_card(card: Card, catalogue: Catalogue) -> Stand:
    """Its stat line is as it was printed. Its gear is today's of the same names."""
    subtitle = str(card.subtitle)
    race, _comma, size = subtitle.partition(", ")
    base = _BASE.search(size)
    design = Design.model_validate(
        {
            "name": str(card.name),
            "race": known_key(catalogue, "races", race) or "human",
            "kind": _kind(card, size),
            "stands": card.pieces,
            "category": card.category,
            "base_width": int(base[1]) if base else None,
            **_gear(card, catalogue),
        }
    )
    stand = build_stand(design, catalogue)
    printed = {key: value for key, value in card.answer["stats"].items() if value is not None}
    return replace(stand, line={**stand.line, **printed})


def _kind(card: Card, size: str) -> str:
    if card.pieces > 1:
        return "multi"
    return "character" if size.startswith("character") else "single"


def _gear(card: Card, catalogue: Catalogue) -> dict[str, object]:
    """What the catalogue does not know becomes an extra, which the odds name as not modelled."""
    single: dict[str, object] = {}
    lists: dict[str, list[object]] = {field: [] for field in (*_FIELDS.values(), "scrolls", "extras")}
    extras = {str(term.text).rpartition(" (")[0] for term in card.house_rules if term.label == "Extras"}
    for name in _each_piece_of_gear(card):
        if name in extras:
            lists["extras"].append({"name": name})
        elif mage := _MAGE.fullmatch(name):
            single["mage"] = _mage(mage, catalogue)
        elif (scroll := _SCROLL.fullmatch(name)) and (realm := known_key(catalogue, "realms", scroll["realm"])):
            lists["scrolls"].append({"realm": realm, "level": int(scroll["level"])})
        elif mount := known_key(catalogue, "mounts", name):
            single["mount"] = mount
        elif found := _field_and_key(name, catalogue):
            field, key = found
            lists[field].append(key)
        else:
            lists["extras"].append({"name": name[:MAX_NAME]})
    return {**single, **{field: parts[:MAX_LIST] for field, parts in lists.items()}}


def _field_and_key(name: str, catalogue: Catalogue) -> tuple[str, str] | None:
    """The first of a design's lists that can hold an entry of this name, and that entry's key."""
    for group, field in _FIELDS.items():
        if key := known_key(catalogue, group, name):
            return field, key
    return None


def _each_piece_of_gear(card: Card) -> Iterator[str]:
    for text in map(str, card.gear):
        count = _COUNT.search(text)
        yield from repeat(_COUNT.sub("", text), min(int(count[1]), MAX_LIST) if count else 1)


def _mage(printed: re.Match[str], catalogue: Catalogue) -> dict[str, object]:
    realms = [known_key(catalogue, "realms", name) for name in re.split(", | and ", printed["realms"] or "")]
    return {"level": int(printed["level"]), "mana": int(printed["mana"]), "realms": [key for key in realms if key]}
