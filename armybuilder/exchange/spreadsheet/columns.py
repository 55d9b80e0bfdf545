"""The columns, and the headers that people give them."""

import re
from difflib import get_close_matches

from rules.engine.text import fold

# Each column's header in an export, then its other spellings.
COLUMNS = {
    "name": ("Name", "unit", "unit name", "troop", "troops", "troop type"),
    "race": ("Race",),
    "stands": ("Stands", "size", "unit size", "number of stands", "no of stands"),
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
    "hates": ("Hates", "hated enemy"),
    # These are about the whole army, and an export fills them in its first row alone.
    "army_name": ("Army Name",),
    "army_notes": ("Army Notes",),
    "army_limit": ("Army Limit", "points limit"),
    "army_caps": ("Army Caps",),
    "army_inventions": ("Army Inventions",),  # one to a row
}
ARMY_COLUMNS = ("army_name", "army_notes", "army_limit", "army_caps", "army_inventions")
REQUIRED = ("name", "race")

# What players of other fantasy games call a stat. These go the same way as ours, and are read as ours.
FOREIGN = {
    "move": ("sp", "spd", "speed", "adv", "advance"),
    "combat_skill": ("ws", "weapon skill", "off", "offensive skill", "fight"),
    "might": ("s",),
    "protection": ("t", "toughness", "res", "resilience"),
    "wounds": ("hp", "health", "hit points"),
    "leadership": ("dis", "discipline", "morale", "courage", "bravery"),
}
# These go another way or by another scale, so their figures would make a very different unit.
INCOMPARABLE = {
    "combat_skill": ("me", "melee", "quality", "qua"),
    "missile_skill": ("bs", "ballistic skill", "ra", "ranged", "shoot", "aim"),
    "protection": ("de", "def", "defence", "defense", "sv", "save", "armour save"),
    "leadership": ("ne", "nerve"),
}
# The book's layout puts a skill and its attacks in one column: "5 (3)" under "Cs (A)".
PAIRS = {"combat_skill": "attacks", "missile_skill": "missile_attacks"}
MAX_COLUMNS = 200
MAX_HEADER = 80  # characters that are looked at

_WITH_ATTACKS = re.compile(r"(?P<skill>.+?) ?\( ?(?:a|attacks) ?\)")


def squashed(header: str) -> str:
    """Only its letters and digits, folded."""
    return re.sub(r"[\W_]", "", fold(header))


_BY_SPELLING = {squashed(spelling): column for column, spellings in COLUMNS.items() for spelling in spellings}
_FOREIGN = {squashed(name): column for table in (FOREIGN, INCOMPARABLE) for column in table for name in table[column]}


def foreign_column_of(header: str) -> str | None:
    """Our column for what another game's is about."""
    return _FOREIGN.get(squashed(header[:MAX_HEADER]))


def is_incomparable(header: str) -> bool:
    return any(squashed(header) in map(squashed, names) for names in INCOMPARABLE.values())


def header_of(column: str) -> str:
    return COLUMNS[column][0]


def column_of(header: str) -> str | None:
    if paired := _WITH_ATTACKS.fullmatch(fold(header[:MAX_HEADER])):
        skill = _BY_SPELLING.get(squashed(paired["skill"]))
        if skill in PAIRS:
            return skill
    return _BY_SPELLING.get(squashed(header[:MAX_HEADER]))


def is_paired(header: str) -> bool:
    """Whether it is written like "Cs (A)"."""
    return bool(_WITH_ATTACKS.fullmatch(fold(header[:MAX_HEADER])))


def closest_column(header: str) -> str | None:
    """The column that an unknown header may be a misspelling of."""
    spellings = [spelling for spelling, column in _BY_SPELLING.items() if column not in ARMY_COLUMNS]
    close = get_close_matches(squashed(header[:MAX_HEADER]), spellings, n=1, cutoff=0.8)
    return _BY_SPELLING[close[0]] if close else None
