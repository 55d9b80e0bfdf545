"""The ids by which commands address a unit's rows, such as its extras.

They are kept beside the unit's document, in step with its lists, so that no file, snapshot or price ever sees them.
"""

from collections.abc import Mapping, Sized

from armybuilder.armies.editor import RowIds
from armybuilder.games.game import AnyGame


def row_ids_of(game: AnyGame, document: Mapping[str, object], stored: RowIds) -> dict[str, list[str]]:
    found = {}
    for field in game.row_lists:
        rows = document.get(field)
        count = len(rows) if isinstance(rows, Sized) else 0
        ids = list(stored.get(field, ()))
        if len(ids) != count:
            # No command has added or removed one of these. With the count in it, an id cannot pass to another row.
            ids = [f"{place}of{count}" for place in range(count)]
        found[field] = ids
    return found
