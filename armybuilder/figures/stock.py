"""Reading a player's figures."""

from armybuilder.models import Owner
from rules.engine.figures import Owned, Stock


def stock_of(owner: Owner | None) -> Stock:
    """It makes no query for a player who has never recorded any."""
    if owner is None or not owner.has_figures:
        return {}
    rows = owner.figures.values_list("book_key", "troop_key", "owned", "painted", "per_stand")
    return {(book, troop): Owned(owned, painted, per_stand) for book, troop, owned, painted, per_stand in rows}
