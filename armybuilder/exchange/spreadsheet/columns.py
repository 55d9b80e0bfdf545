"""The columns, and the headers that people give them."""

import re

from rules.engine.text import fold

# Each column's header in an export, then its other spellings.
COLUMNS = {
    "name": ("Name", "unit", "unit name", "troop", "troops", "troop type"),
    "race": ("Race",),
    "stands": ("Stands", "size", "unit size", "number of stands"),
    "copies": ("Copies", "qty", "quantity"),
    "category": ("Category", "rarity"),
    "move": ("Mv", "m", "move", "movement"),
    "combat_skill": ("Cs", "combat skill", "combat"),
    "attacks": ("A", "attacks", "att", "melee attacks", "combat attacks", "cs a"),
    "missile_skill": ("Ms", "missile skill"),
    "missile_attacks": ("Ms A", "missile attacks", "ms attacks", "shots"),
    "might": ("Mt", "might", "str", "strength"),
    "protection": ("Pr", "protection", "prot"),
    "wounds": ("Wd", "w", "wounds", "wds"),
    "leadership": ("TL", "ld", "leadership", "training and leadership", "training leadership", "t and l"),
    "mount": ("Mount", "mounts", "steed"),
    "armour": ("Armour",),
    "weapons": ("Weapons", "weapon"),
    "traits": ("Traits", "trait", "special rules", "abilities"),
    "points": ("Points", "pts", "cost", "price", "unit points", "unit cost"),
    "base_width": ("Base", "base width", "base mm", "base width mm"),
    "mage_level": ("Mage Level", "mage"),
    "mana": ("Mana",),
    "realms": ("Realms", "realm"),
    "items": ("Items", "item", "magic items"),
    "scrolls": ("Scrolls", "scroll"),
    "extras": ("Extras", "extra"),
    "notes": ("Notes", "note", "comments"),
}
# The book's layout puts a skill and its attacks in one column: "5 (3)" under "Cs (A)".
PAIRS = {"combat_skill": "attacks", "missile_skill": "missile_attacks"}
_WITH_ATTACKS = re.compile(r"(.+?) ?\( ?(?:a|attacks) ?\)")


def squashed(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header))


SPELLINGS = {squashed(spelling): column for column, spellings in COLUMNS.items() for spelling in spellings}


def is_paired(header: str) -> bool:
    return bool(_WITH_ATTACKS.fullmatch(fold(header[:80])))


def column_of(header: str) -> str | None:
    paired = _WITH_ATTACKS.fullmatch(fold(header[:80]))
    if paired and SPELLINGS.get(squashed(paired[1])) in PAIRS:
        return SPELLINGS[squashed(paired[1])]
    return SPELLINGS.get(squashed(header[:80]))
