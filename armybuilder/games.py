"""The registry: all that differs from game to game. Nothing else branches on the game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from armybuilder.designer.fields import LIFT_CAPS, unit_fields
from armybuilder.designer.offers import troop_type_fields
from armybuilder.designer.page import blank_design, designer_regions, form_context
from armybuilder.editing import NAME_AND_NOTES, POINTS_LIMIT, Fields
from armybuilder.formats.legions_file import with_keys, with_names
from armybuilder.regions import Region
from rules.catalogue import catalogue_at
from rules.documents import MAX_UNITS, Settings, UnitDesign
from rules.legions import army as legions
from rules.legions import army_list, design
from rules.roster import Card, Roster

Json = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Game:
    """In these signatures each Any is the game's own unit, army or catalogue."""

    title: str
    settings: type[Settings]
    army: type[Settings]  # its settings and its `units`
    unit: type[UnitDesign]
    catalogue: Callable[[str | None], Any]  # at a revision
    card: Callable[[Any, Any, Any], Card]  # of a unit, from the settings and the catalogue
    roster: Callable[[Any, tuple[Card, ...], Any], Roster]

    from_file: Callable[[Json, Any], tuple[Json, list[str]]]  # keys for names, and the faults found
    to_file: Callable[[Any, Any], Json]

    templates: str  # the folder of its army.html, unit.html and first_step.html
    settings_fields: Fields[Any]
    unit_fields: Callable[[Any], Fields[Any]]
    blank: Callable[[Any, str, Any], UnitDesign]  # for an army and a category
    regions: Callable[[Any, int, Card, Any], list[Region]]  # of the form for one of an army's units
    form_context: Callable[[Any, Any], Json]

    features: frozenset[str] = frozenset()
    home: str = "home"  # the route that lists them
    noun: str = "army"
    unit_noun: str = "unit"
    most_units: int = MAX_UNITS

    @property
    def key(self) -> str:
        return self.settings.game

    def price(self, army: Any, catalogue: Any) -> Roster:
        return self.roster(army, tuple(self.card(unit, army, catalogue) for unit in army.units), catalogue)


LEGIONS = Game(
    title=legions.TITLE,
    settings=design.ArmySettings,
    army=design.ArmyDesign,
    unit=design.Design,
    catalogue=catalogue_at,
    card=legions.price_unit,
    roster=legions.army_roster,
    from_file=with_keys,
    to_file=with_names,
    templates="legions",
    settings_fields={**NAME_AND_NOTES, **POINTS_LIMIT, **LIFT_CAPS},
    unit_fields=unit_fields,
    blank=blank_design,
    regions=designer_regions,
    form_context=form_context,
    features=frozenset({"lists", "odds", "play", "spreadsheet"}),
)
# An army list is kept, shared and undone just as an army is, with troop types for its units.
LIST = replace(
    LEGIONS,
    settings=design.ListSettings,
    army=design.ListDesign,
    unit=design.TroopType,
    card=army_list.price_troop_type,
    roster=army_list.list_roster,
    templates="lists",
    settings_fields={**NAME_AND_NOTES, **LIFT_CAPS},
    unit_fields=troop_type_fields,
    features=frozenset({"odds"}),
    home="lists",
    noun="list",
    unit_noun="troop type",
    most_units=design.MAX_TROOP_TYPES,
)

DEFAULT = LEGIONS
GAMES = {game.key: game for game in (LEGIONS, LIST)}


def game_of(army: Settings) -> Game:
    return GAMES[army.game]


def price_design(army: Settings, revision: str | None) -> Roster:
    game = game_of(army)
    return game.price(army, game.catalogue(revision))
