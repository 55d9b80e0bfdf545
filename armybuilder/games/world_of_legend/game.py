"""World of Legend in the registry."""

from collections.abc import Mapping

from armybuilder.games.fields import Fields
from armybuilder.games.game import Game
from armybuilder.games.regions import Region
from armybuilder.games.side_pane import side_pane
from armybuilder.games.tables import Table
from armybuilder.games.world_of_legend import reference
from armybuilder.games.world_of_legend.fields import UNIT_FIELDS
from armybuilder.games.world_of_legend.menus import menu_regions
from rules.engine import world_of_legend
from rules.engine.messages import Message, plural
from rules.engine.roster import Card, Roster
from rules.engine.world_of_legend import MAX_MODELS, SPECIAL_RULES, TROOP_TYPES, Army, ArmySettings, Unit


class WorldOfLegend(Game[Army, Unit, None]):
    title = world_of_legend.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/world_of_legend"

    unit_noun = Message("regiment")
    holds = plural(
        "A rank-and-file game. Muster holds its troop types, weapons, armour and %(count)s special rule, "
        "and works out unit strength, rank bonus and armour value.",
        "A rank-and-file game. Muster holds its troop types, weapons, armour and %(count)s special rules, "
        "and works out unit strength, rank bonus and armour value.",
        len(SPECIAL_RULES),
    )
    supply = Message("Muster holds no army lists or prices, so you type each regiment's size, wounds and points.")

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return world_of_legend.card(unit)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return world_of_legend.roster(army, cards)

    def unit_fields(self, catalogue: None) -> Fields[Unit]:
        return UNIT_FIELDS

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        """Two ranks of the group's first troop type, or one model if it forms no ranks."""
        troop_type = next(troop_type for troop_type in TROOP_TYPES.values() if troop_type.group == category)
        if troop_type.rank is None:
            return Unit(troop_type=troop_type.name, models=1, frontage=1)
        return Unit(troop_type=troop_type.name, models=2 * troop_type.rank, frontage=troop_type.rank)

    def regions(self, army: Army, index: int, roster: Roster, catalogue: None) -> list[Region]:
        return [*menu_regions(army.units[index]), *side_pane(roster, index)]

    def form_context(self, unit: Unit, catalogue: None) -> Mapping[str, object]:
        return {"troop_types": list(TROOP_TYPES), "most_models": MAX_MODELS}

    def reference_tables(self, catalogue: None) -> list[Table]:
        return reference.tables()
