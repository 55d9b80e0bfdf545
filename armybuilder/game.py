"""What a game has to supply. The registry in games.py holds one of these for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from armybuilder.editing import NAME_AND_NOTES, POINTS_LIMIT, Fields
from armybuilder.reference import Table
from armybuilder.regions import Region
from rules.documents import MAX_UNITS, Settings, UnitDesign
from rules.roster import Card, Roster

Json = dict[str, Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """In these signatures each Any is the game's own unit, army or catalogue."""

    title: str
    settings: type[Settings]
    army: type[Settings]  # its settings and its `units`
    unit: type[UnitDesign]
    card: Callable[[Any, Any, Any], Card]  # of a unit, from the settings and the catalogue
    roster: Callable[[Any, tuple[Card, ...], Any], Roster]
    catalogue: Callable[[str | None], Any] = lambda revision: None

    from_file: Callable[[Json, Any], tuple[Json, list[str]]] = lambda document, catalogue: (document, [])
    to_file: Callable[[Any, Any], Json] = lambda army, catalogue: army.model_dump()

    templates: str  # the folder of its army.html, unit.html and first_step.html
    settings_fields: Callable[[Any], Fields[Any]] = lambda catalogue: {**NAME_AND_NOTES, **POINTS_LIMIT}
    unit_fields: Callable[[Any], Fields[Any]]
    blank: Callable[[Any, str, Any], UnitDesign]  # for an army and a category
    regions: Callable[[Any, int, Roster, Any], list[Region]]  # of the form for one of an army's units
    form_context: Callable[[Any, Any], Json] = lambda unit, catalogue: {}

    holds: str = ""  # what Muster holds of a smaller game, and what its player must supply
    supply: str = ""
    reference: Callable[[Any], list[Table]] | None = None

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
