"""Searches and sorts a player's armies. There are few enough to do that here, alike on every database."""

from collections.abc import Sequence

from armybuilder.armies.loading import title_of
from armybuilder.armies.summaries import summarised
from armybuilder.games.registry import GAMES
from armybuilder.models import Army
from rules.engine.messages import Message
from rules.engine.searching import Search, without_accents

ORDERS = {"changed": Message("Last changed"), "name": Message("Name"), "points": Message("Points")}


def matching(armies: Sequence[Army], query: str) -> list[Army]:
    """Those that have every word in their name, their notes, their game's title or the name of their lone unit."""
    if not query:
        return list(armies)
    search = Search(query)
    unnamed = [army for army in armies if not army.document.get("name")]
    lone_units = {army.pk: summary.lone_unit for army, summary in summarised(unnamed)}

    def is_found(army: Army) -> bool:
        notes = army.document.get("notes", "")
        return search.finds(title_of(army), notes, GAMES[army.game].title, lone_units.get(army.pk, ""))

    return [army for army in armies if is_found(army)]


def in_order(armies: list[Army], order: str) -> list[Army]:
    """`order` is a key of ORDERS. Ties go to the last changed."""
    armies = sorted(armies, key=lambda army: army.updated, reverse=True)
    if order == "name":
        return sorted(armies, key=lambda army: without_accents(str(title_of(army))))
    if order == "points":
        return [army for army, _summary in sorted(summarised(armies), key=lambda pair: -pair[1].total)]
    return armies
