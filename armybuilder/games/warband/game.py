"""The warband skirmish in the registry."""

from collections.abc import Sequence

from armybuilder.games.controls import Group
from armybuilder.games.fields import Fields
from armybuilder.games.game import Feature, Game
from armybuilder.games.plain_books import PlainBook, with_plain_origin
from armybuilder.games.tables import Table
from armybuilder.games.unit_form import OpenUnit, Remembered, UnitForm, points_limit_box
from armybuilder.games.warband import reference
from armybuilder.games.warband.fields import ROW_LISTS, STAT_NAMES, UNIT_FIELDS
from armybuilder.games.warband.sections import sections
from rules.engine import warband
from rules.engine.book_checks import with_book_checks
from rules.engine.figures import LargestArmy, Stock, most_units_of, shared_out
from rules.engine.messages import Message
from rules.engine.roster import Card, Roster
from rules.engine.warband import FEWEST_MODELS, MOST_MODELS, PROFILE, Army, ArmySettings, Model, Unit


class Warband(Game[Army, Unit, None]):
    title = warband.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/warband"
    features = frozenset({Feature.BOOKS})
    row_lists = ROW_LISTS
    stat_names = {heading: STAT_NAMES[stat] for stat, heading in PROFILE.items()}

    start_label = Message("New warband")
    holds = Message(
        "A fan skirmish campaign in the Path to Glory style. Muster holds its unit rules and scenarios, "
        "and works out each mixed unit's profile and the break point."
    )
    supply = Message(
        "Muster holds no profiles or prices, so you type them. A new model's figures are only placeholders."
    )
    search_bounds = Message(
        "Spare models join their units, a mixed unit stays as its book has it, and a troop type makes at most 99 units."
    )
    first_figures = Message("Begin with a leader, who is a troop type of one model.")

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return with_plain_origin(self, warband.card(unit), unit)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return with_book_checks(warband.roster(army, cards), army.units)

    def largest_army(self, troop_types: Sequence[Unit], stock: Stock, army: Army, catalogue: None) -> LargestArmy:
        """The dearest leader, and every other unit."""
        units = [Unit.model_validate(unit) for unit in super().largest_army(troop_types, stock, army, None).units]
        leaders = [unit for unit in units if unit.leader and unit.size == 1]
        if not leaders:
            return LargestArmy([])
        leader = max(leaders, key=lambda unit: unit.models[0].points)
        return LargestArmy([leader.changed(copies=1), *(unit for unit in units if not unit.leader)])

    def units_from(self, unit: Unit, stands: int) -> list[Unit]:
        """Figures are not counted by their kind, so a mixed unit keeps its mix."""
        if unit.leader or len(unit.models) > 1:
            return super().units_from(unit, stands)
        (model,) = unit.models
        batches = shared_out(stands, max(model.count, FEWEST_MODELS), MOST_MODELS, most_units_of(unit))
        return [unit.changed(models=[model.changed(count=batch.size)], copies=batch.copies) for batch in batches]

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        """The smallest that is legal."""
        if category == "leader":
            return Unit(leader=True, models=(Model(count=1),))
        return Unit(models=(Model(count=FEWEST_MODELS),))

    def settings_controls(self, army: Army, catalogue: None) -> list[Group]:
        return [Group([points_limit_box(army)])]

    def unit_fields(self, catalogue: None, remembered: Remembered) -> Fields[Unit]:
        return UNIT_FIELDS

    def unit_form(self, unit: OpenUnit[Army, Unit], catalogue: None) -> UnitForm:
        return UnitForm(sections(unit))

    def reference_tables(self, catalogue: None) -> list[Table]:
        return reference.tables()


WARBAND = Warband()
WARBAND_BOOK = PlainBook(WARBAND, warband.ListSettings, warband.Book, warband.SavedUnit, warband.Origin)
