"""Adding one tab's change to a document that another tab has changed since."""

from typing import Any


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Both changes to `base` stand. Where they cannot, mine does."""
    if mine == base:
        return theirs
    if all(isinstance(side, dict) for side in (base, mine, theirs)):
        fields = {key: merged(base.get(key), mine.get(key), theirs.get(key)) for key in {**theirs, **mine}}
        return {key: value for key, value in fields.items() if value is not None or (key in mine and key in theirs)}
    if all(isinstance(side, list) for side in (base, mine, theirs)):
        kept = _without(theirs, _without(base, mine))
        return kept + _without(_without(mine, base), _without(theirs, base))
    return mine


def _without(entries: list[Any], others: list[Any]) -> list[Any]:
    left = list(entries)
    for entry in others:
        if entry in left:
            left.remove(entry)
    return left
