"""Adding one tab's change to a document that another tab has changed since."""

from pydantic import JsonValue

JsonObject = dict[str, JsonValue]


def merged(base: JsonValue, mine: JsonValue, theirs: JsonValue) -> JsonValue:
    """Both changes to `base` stand. Where they cannot, mine does."""
    if mine == base:
        return theirs
    if isinstance(base, dict) and isinstance(mine, dict) and isinstance(theirs, dict):
        return _merged_objects(base, mine, theirs)
    if isinstance(base, list) and isinstance(mine, list) and isinstance(theirs, list):
        return _merged_lists(base, mine, theirs)
    return mine


def _merged_objects(base: JsonObject, mine: JsonObject, theirs: JsonObject) -> JsonObject:
    both: JsonObject = {}
    for key in theirs | mine:
        value = merged(base.get(key), mine.get(key), theirs.get(key))
        was_removed = value is None and (key not in mine or key not in theirs)
        if not was_removed:
            both[key] = value
    return both


def _merged_lists(base: list[JsonValue], mine: list[JsonValue], theirs: list[JsonValue]) -> list[JsonValue]:
    removed_by_me = _without(base, mine)
    added_by_me = _without(mine, base)
    added_by_them = _without(theirs, base)
    return _without(theirs, removed_by_me) + _without(added_by_me, added_by_them)


def _without(entries: list[JsonValue], others: list[JsonValue]) -> list[JsonValue]:
    """Each of the `others` takes away one equal entry, since a list can hold the same one twice."""
    left = list(entries)
    for entry in others:
        if entry in left:
            left.remove(entry)
    return left
