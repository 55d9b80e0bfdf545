"""BattleLust in the registry."""

from collections.abc import Mapping

from armybuilder.games.battlelust import reference
from armybuilder.games.battlelust.fields import UNIT_FIELDS
from armybuilder.games.fields import Fields, name_and_notes
from armybuilder.games.game import Game
from armybuilder.games.regions import Region
from armybuilder.games.side_pane import side_pane
from armybuilder.games.tables import Table
from rules.engine import battlelust
from rules.engine.battlelust import CLASSES, STEEDS, Army, ArmySettings, Soldier, Unit
from rules.engine.documents import Settings
from rules.engine.messages import Message
from rules.engine.roster import Card, Roster


class BattleLust(Game[Army, Unit, None]):
    title = battlelust.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/battlelust"

    noun = Message("company")
    unit_noun = Message("manus")
    start_label = Message("New company")
    holds = Message(
        "A skirmish game of small bands called mani. Muster holds an outline of it, and works out each soldier's "
        "derived figures and the order in which the mani act."
    )
    supply = Message("You type each soldier's figures from the game's tables. A new soldier's are only placeholders.")

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return battlelust.card(unit)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return battlelust.roster(army, cards)

    def settings_fields(self, catalogue: None) -> Fields[Settings]:
        return name_and_notes()

    def unit_fields(self, catalogue: None) -> Fields[Unit]:
        return UNIT_FIELDS

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        return Unit(soldiers=(Soldier(leader=True), Soldier()))

    def regions(self, army: Army, index: int, roster: Roster, catalogue: None) -> list[Region]:
        return side_pane(roster, index)

    def form_context(self, unit: Unit, catalogue: None) -> Mapping[str, object]:
        return {"classes": CLASSES, "steeds": STEEDS, "new_soldier": Soldier()}

    def reference_tables(self, catalogue: None) -> list[Table]:
        return reference.tables()
