"""The warband skirmish in the registry."""

from collections.abc import Mapping
from dataclasses import dataclass

from armybuilder.games.fields import Fields
from armybuilder.games.game import Game
from armybuilder.games.regions import Region
from armybuilder.games.side_pane import side_pane
from armybuilder.games.tables import Table
from armybuilder.games.warband import reference
from armybuilder.games.warband.fields import UNIT_FIELDS
from rules.engine import warband
from rules.engine.messages import Message
from rules.engine.roster import Card, Roster
from rules.engine.warband import PROFILE, Army, ArmySettings, Model, Unit


@dataclass(frozen=True)
class ModelLine:
    """One kind of model on the unit's form."""

    model: Model

    @property
    def stats(self) -> list[tuple[str, str, int]]:
        """The field, heading and figure of each."""
        return [(field, heading, getattr(self.model, field)) for field, heading in PROFILE.items()]


class Warband(Game[Army, Unit, None]):
    title = warband.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/warband"

    noun = Message("warband")
    start_label = Message("New warband")
    holds = Message(
        "A fan skirmish campaign in the Path to Glory style. Muster holds its unit rules and scenarios, "
        "and works out each mixed unit's profile and the break point."
    )
    supply = Message(
        "Muster holds no profiles or prices, so you type them. A new model's figures are only placeholders."
    )

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return warband.card(unit)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return warband.roster(army, cards)

    def unit_fields(self, catalogue: None) -> Fields[Unit]:
        return UNIT_FIELDS

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        """The smallest that is legal."""
        if category == "leader":
            return Unit(leader=True, models=(Model(count=1),))
        return Unit(models=(Model(count=2),))

    def regions(self, army: Army, index: int, roster: Roster, catalogue: None) -> list[Region]:
        return side_pane(roster, index)

    def form_context(self, unit: Unit, catalogue: None) -> Mapping[str, object]:
        return {"lines": [ModelLine(model) for model in unit.models], "new_line": ModelLine(Model())}

    def reference_tables(self, catalogue: None) -> list[Table]:
        return reference.tables()
