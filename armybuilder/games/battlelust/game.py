"""BattleLust in the registry."""

from armybuilder.games.battlelust import reference
from armybuilder.games.battlelust.fields import ROW_LISTS, UNIT_FIELDS
from armybuilder.games.battlelust.sections import sections
from armybuilder.games.controls import Group
from armybuilder.games.fields import Fields, common_settings_fields
from armybuilder.games.game import Feature, Game
from armybuilder.games.plain_books import PlainBook, with_plain_origin
from armybuilder.games.tables import Table
from armybuilder.games.unit_form import OpenUnit, Remembered, UnitForm
from rules.engine import battlelust
from rules.engine.battlelust import Army, ArmySettings, Soldier, Unit
from rules.engine.book_checks import with_book_checks
from rules.engine.documents import Settings
from rules.engine.messages import Message, Text
from rules.engine.packs import RulePack
from rules.engine.roster import Card, Roster


class BattleLust(Game[Army, Unit, None]):
    title = battlelust.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/battlelust"
    features = frozenset({Feature.BOOKS})
    row_lists = ROW_LISTS

    start_label = Message("New company")
    holds = Message(
        "A skirmish game of small bands called mani. Muster holds an outline of it, and works out each soldier's "
        "derived figures and the order in which the mani act."
    )
    supply = Message("You type each soldier's figures from the game's tables. A new soldier's are only placeholders.")

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return with_plain_origin(self, battlelust.card(unit), unit)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return with_book_checks(battlelust.roster(army, cards), army.units)

    def units_from(self, unit: Unit, stands: int) -> list[Unit]:
        """A company has at most one leader, whom its player chooses. So none is marked, and every manus can join."""
        soldiers = [soldier.changed(company_leader=False) for soldier in unit.soldiers]
        return super().units_from(unit.changed(soldiers=soldiers), stands)

    def pack_sentences(self, pack: RulePack, catalogue: None) -> list[Text]:
        return [Message("%(game)s has no points, so a company has no limit to keep to.", game=self.title)]

    def settings_fields(self, catalogue: None) -> Fields[Settings]:
        return common_settings_fields()

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        return Unit(soldiers=(Soldier(leader=True), Soldier()))

    def settings_controls(self, army: Army, catalogue: None) -> list[Group]:
        return []

    def unit_fields(self, catalogue: None, remembered: Remembered) -> Fields[Unit]:
        return UNIT_FIELDS

    def unit_form(self, unit: OpenUnit[Army, Unit], catalogue: None) -> UnitForm:
        return UnitForm(sections(unit))

    def reference_tables(self, catalogue: None) -> list[Table]:
        return reference.tables()


BATTLELUST = BattleLust()
BATTLELUST_BOOK = PlainBook(
    BATTLELUST, battlelust.ListSettings, battlelust.Book, battlelust.SavedUnit, battlelust.Origin
)
