"""World of Legend in the registry."""

from armybuilder.games.controls import Group
from armybuilder.games.fields import Fields
from armybuilder.games.game import Feature, Game
from armybuilder.games.plain_books import PlainBook, with_plain_origin
from armybuilder.games.tables import Table
from armybuilder.games.unit_form import OpenUnit, Remembered, UnitForm, points_limit_box
from armybuilder.games.world_of_legend import reference
from armybuilder.games.world_of_legend.fields import UNIT_FIELDS
from armybuilder.games.world_of_legend.sections import sections
from rules.engine import world_of_legend
from rules.engine.book_checks import with_book_checks
from rules.engine.figures import most_units_of, shared_out
from rules.engine.messages import Message, plural
from rules.engine.roster import Card, Roster
from rules.engine.world_of_legend import MAX_MODELS, SPECIAL_RULES, TROOP_TYPES, Army, ArmySettings, Unit


class WorldOfLegend(Game[Army, Unit, None]):
    title = world_of_legend.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/world_of_legend"
    features = frozenset({Feature.BOOKS})

    holds = plural(
        "A rank-and-file game. Muster holds its troop types, weapons, armour and %(count)s special rule, "
        "and works out unit strength, rank bonus and armour value.",
        "A rank-and-file game. Muster holds its troop types, weapons, armour and %(count)s special rules, "
        "and works out unit strength, rank bonus and armour value.",
        len(SPECIAL_RULES),
    )
    supply = Message("Muster holds no army books or prices, so you type each regiment's size, wounds and points.")
    search_bounds = Message(
        "Spare models join their regiments, lone models stay alone, and a troop type makes at most 99 units."
    )

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return with_plain_origin(self, world_of_legend.card(unit), unit)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return with_book_checks(world_of_legend.roster(army, cards), army.units)

    def units_from(self, unit: Unit, stands: int) -> list[Unit]:
        if unit.models == 1:
            return super().units_from(unit, stands)
        batches = shared_out(stands, unit.models, MAX_MODELS, most_units_of(unit))
        return [unit.changed(models=batch.size, copies=batch.copies) for batch in batches]

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        """Two ranks of the group's first troop type, or one model if it forms no ranks."""
        troop_type = next(troop_type for troop_type in TROOP_TYPES.values() if troop_type.group == category)
        if troop_type.rank is None:
            return Unit(troop_type=troop_type.name, models=1, frontage=1)
        return Unit(troop_type=troop_type.name, models=2 * troop_type.rank, frontage=troop_type.rank)

    def settings_controls(self, army: Army, catalogue: None) -> list[Group]:
        return [Group([points_limit_box(army)])]

    def unit_fields(self, catalogue: None, remembered: Remembered) -> Fields[Unit]:
        return UNIT_FIELDS

    def unit_form(self, unit: OpenUnit[Army, Unit], catalogue: None) -> UnitForm:
        return UnitForm(sections(unit))

    def slot_of(self, field: str, key: str, catalogue: None) -> str:
        """A special rule has one X."""
        name, _value = world_of_legend.split_rule(key)
        return name if field == "special_rules" else key

    def reference_tables(self, catalogue: None) -> list[Table]:
        return reference.tables()


WORLD_OF_LEGEND = WorldOfLegend()
WORLD_OF_LEGEND_BOOK = PlainBook(
    WORLD_OF_LEGEND,
    world_of_legend.ListSettings,
    world_of_legend.Book,
    world_of_legend.SavedUnit,
    world_of_legend.Origin,
)
