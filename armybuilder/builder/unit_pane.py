"""The regions of a unit's page."""

from typing import NamedTuple

from armybuilder.armies.loading import LoadedArmy
from armybuilder.builder.army_pane import army_regions
from armybuilder.games.regions import Region
from armybuilder.models import Step
from rules.engine.messages import Text
from rules.engine.roster import Card, Meter, Roster, Term


class Dock(NamedTuple):
    """The bar that keeps a unit's price in view on a phone."""

    points: int | None
    price_note: Text
    problem_count: int
    meter: Meter
    stats: tuple[Term, ...]  # shown where the category has no limit to show


def unit_regions(loaded: LoadedArmy, unit_id: int, added_step: Step | None = None) -> list[Region]:
    """The army's regions, the dock, and those of the game's own form."""
    index = loaded.index_of(unit_id)
    return [
        *army_regions(loaded, open_unit=unit_id, added_step=added_step),
        _dock_region(loaded.roster, loaded.roster.cards[index]),
        *loaded.game.regions(loaded.design, index, loaded.roster, loaded.catalogue),
    ]


def _dock_region(roster: Roster, card: Card) -> Region:
    meter = next(meter for meter in roster.meters if meter.category == card.category)
    dock = Dock(
        points=card.points if card.priced else None,
        price_note=card.price_note if card.priced else card.summary,
        problem_count=len(card.problems),
        meter=meter,
        stats=() if meter.rule else card.stats,
    )
    return Region("dock", "builder/regions/dock.html", dock)
