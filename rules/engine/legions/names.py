"""Finding catalogue entries by the names that people write."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.limits import SHARES
from rules.engine.text import fold, listed, quoted

NOUNS = {
    "races": "race",
    "mounts": "mount",
    "armour": "armour",
    "weapons": "weapon",
    "grades": "trait",
    "items": "item",
    "realms": "realm",
}
CATEGORY_NAMES = {
    **{key: key for key in SHARES},
    **dict.fromkeys(("heroes & legends", "heroes and legends", "h&l", "h & l"), "heroes"),
}
_LEVEL = re.compile(r" ?(?:\( ?\+?(\d+\+?) ?\)|\+ ?(\d+))$")


class UnknownName(ValueError):
    pass


def spelling(name: str) -> str:
    """Folded, and with "Shock (2)" and "Shock +2" written as "shock 2"."""
    return _LEVEL.sub(lambda level: f" {level[1] or level[2]}", fold(name))


def _names(catalogue: Catalogue, group: str, former: bool) -> Iterator[tuple[str, str]]:
    for key, found in getattr(catalogue, group).items():
        entry, level = (found.trait, found.level) if group == "grades" else (found, "")
        for name in entry.former_names if former else [entry.name]:
            yield spelling(f"{name} {level}"), key


@lru_cache(maxsize=2 * len(NOUNS))
def _index(catalogue: Catalogue, group: str) -> dict[str, str]:
    return dict([*_names(catalogue, group, former=True), *_names(catalogue, group, former=False)])


def name_of(catalogue: Catalogue, group: str, key: str) -> str:
    return str(getattr(catalogue, group)[key].name)


def known_key(catalogue: Catalogue, group: str, name: str) -> str | None:
    return _index(catalogue, group).get(spelling(name))


def find_key(catalogue: Catalogue, group: str, name: str) -> str:
    if key := known_key(catalogue, group, name):
        return key
    raise UnknownName(f"no {NOUNS[group]} {quoted(name)}.{_hint(catalogue, group, name)}")


def _hint(catalogue: Catalogue, group: str, name: str) -> str:
    wanted = spelling(name[:200])
    if group == "grades":
        for trait in catalogue.traits.values():
            if trait.levels and fold(trait.name) == wanted.rstrip("0123456789+ "):
                return f" Write it with its level: {listed((quoted(grade.name) for grade in trait.grades), 'or')}."
    for other, noun in NOUNS.items():
        if other != group and wanted in _index(catalogue, other):
            return f" There is one, but it is {'' if noun == 'armour' else 'an ' if noun == 'item' else 'a '}{noun}."
    index = _index(catalogue, group)
    if close := get_close_matches(wanted, index, n=1):
        return f" Did you mean {quoted(name_of(catalogue, group, index[close[0]]))}?"
    return ""
