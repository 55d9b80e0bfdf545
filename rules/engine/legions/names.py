"""Finding catalogue entries by the names that people write."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.entries import Entry
from rules.engine.legions.limits import SHARES
from rules.engine.messages import Message, Text, any_of
from rules.engine.text import MOST_MATCHED, did_you_mean, fold, quoted, unknown_name

# Each group that a design can name, by the Catalogue attribute that holds it.
_NOT_FOUND = {
    "races": Message("no race %(name)s."),
    "mounts": Message("no mount %(name)s."),
    "armour": Message("no armour %(name)s."),
    "weapons": Message("no weapon %(name)s."),
    "grades": Message("no trait %(name)s."),
    "items": Message("no item %(name)s."),
    "realms": Message("no realm %(name)s."),
}
_FOUND_ELSEWHERE = {
    "races": Message("There is one, but it is a race."),
    "mounts": Message("There is one, but it is a mount."),
    "armour": Message("There is one, but it is armour."),
    "weapons": Message("There is one, but it is a weapon."),
    "grades": Message("There is one, but it is a trait."),
    "items": Message("There is one, but it is an item."),
    "realms": Message("There is one, but it is a realm."),
}
CATEGORY_NAMES = {
    **{key: key for key in SHARES},
    **dict.fromkeys(("heroes & legends", "heroes and legends", "h&l", "h & l"), "heroes"),
}
_LEVEL = re.compile(r" ?(?:\( ?\+?(\d+\+?) ?\)|\+ ?(\d+))$")


def spelling(name: str) -> str:
    """Folded, and with "Shock (2)" and "Shock +2" written as "shock 2"."""
    return _LEVEL.sub(lambda level: f" {level[1] or level[2]}", fold(name))


def _names(catalogue: Catalogue, group: str, former: bool) -> Iterator[tuple[str, str]]:
    for key, found in getattr(catalogue, group).items():
        entry, level = (found.trait, found.level) if group == "grades" else (found, "")
        for name in entry.former_names if former else [entry.name]:
            yield spelling(f"{name} {level}"), key


@lru_cache(maxsize=2 * len(_NOT_FOUND))
def _index(catalogue: Catalogue, group: str) -> dict[str, str]:
    """Keys by spelling. A present name wins over another entry's former one."""
    return dict([*_names(catalogue, group, former=True), *_names(catalogue, group, former=False)])


@lru_cache(maxsize=2 * len(_NOT_FOUND))
def _namesakes(catalogue: Catalogue, group: str) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in getattr(catalogue, group).values():
        for name in (entry.name, *entry.former_names):
            found[fold(name)].append(entry)
    return found


def called(catalogue: Catalogue, group: str, name: str) -> list[Entry]:
    """The entries that have this name, or once had it."""
    return _namesakes(catalogue, group).get(fold(name), [])


def name_of(catalogue: Catalogue, group: str, key: str) -> str:
    return str(getattr(catalogue, group)[key].name)


def known_key(catalogue: Catalogue, group: str, name: str) -> str | None:
    return _index(catalogue, group).get(spelling(name))


def find_key(catalogue: Catalogue, group: str, name: str) -> str:
    """Raises UnknownName, with a hint if there is one."""
    key = known_key(catalogue, group, name)
    if not key:
        raise unknown_name(_NOT_FOUND[group], name, _hint(catalogue, group, name))
    return key


def _hint(catalogue: Catalogue, group: str, name: str) -> Text:
    wanted = spelling(name[:MOST_MATCHED])
    if group == "grades":
        without_level = wanted.rstrip("0123456789+ ")
        for trait in catalogue.traits.values():
            if trait.levels and fold(trait.name) == without_level:
                grades = any_of(quoted(grade.name) for grade in trait.grades)
                return Message("Write it with its level: %(grades)s.", grades=grades)
    for other, hint in _FOUND_ELSEWHERE.items():
        if other != group and wanted in _index(catalogue, other):
            return hint
    index = _index(catalogue, group)
    close = get_close_matches(wanted, index, n=1)
    return did_you_mean(name_of(catalogue, group, index[close[0]])) if close else ""
