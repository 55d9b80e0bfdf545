from armybuilder.core.numbers import read_number
from armybuilder.games.fields import (
    Field,
    Fields,
    FormValues,
    common_unit_fields,
    name_and_notes,
)
from armybuilder.games.game import Game
from armybuilder.games.regions import Region
from armybuilder.games.side_pane import side_pane
from armybuilder.games.tables import Table, reminders
from rules.engine import battlelust
from rules.engine.battlelust import CLASSES, STEEDS, Army, Soldier, Unit
from rules.engine.documents import Settings
from rules.engine.messages import Message
from rules.engine.roster import Card, Roster
from rules.engine.text import listed

FIGURES = ("physique", "initiative", "move", "mastery")
WORDS = ("name", "troop_class", "weapon")


def _soldiers(unit: Unit, values: FormValues) -> Unit:
    def soldier(row: dict[str, str]) -> dict[str, object]:
        steed = {"type": row["steed"], "initiative": read_number(row["steed_initiative"], 0)} if row["steed"] else None
        roles = {role: role in row["role"].split() for role in ("leader", "company_leader")}
        return {
            **{key: row[key] for key in WORDS},
            **{key: read_number(row[key]) for key in FIGURES},
            **roles,
            "steed": steed,
        }

    rows = values.rows("soldier", (*WORDS, *FIGURES, "role", "steed", "steed_initiative"))
    return unit.changed(soldiers=list(map(soldier, rows)))


FIELDS: Fields[Unit] = {**common_unit_fields(), "soldiers": Field("the soldiers", _soldiers)}


def _reference(catalogue: None) -> list[Table]:
    company = {
        "A manus": "It usually has 2 to 8 soldiers, and exactly one leader. A human's physique is from 8 to 13.",
        "Classes and steeds": f"A soldier is {listed(CLASSES, 'or')}, and can ride a {listed(STEEDS, 'or')}.",
        "Order of acting": "Mani act from the highest initiative to the lowest. "
        "Ties keep their order in your list, and "
        "a manus with no leader is last.",
        "Our ruling on initiative": "A manus has its leader's, steed included.",
    }
    return [reminders("The company", company.items()), reminders("At the table", battlelust.RULES.items())]


class BattleLust(Game[Army, Unit, None]):
    title = battlelust.TITLE
    settings_model = battlelust.ArmySettings
    unit_model = Unit
    army_model = battlelust.Army
    templates = "games/battlelust"
    noun = Message("company")
    unit_noun = Message("manus")
    holds = (
        "A skirmish game of small bands called mani. Muster holds an outline of it, and works out each soldier's "
        "derived figures and the order in which the mani act."
    )
    supply = "You type each soldier's figures from the game's tables. A new soldier's are only placeholders."
    start_label = Message("New company")

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return battlelust.card(unit, army, catalogue)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return battlelust.roster(army, cards, catalogue)

    def settings_fields(self, catalogue: None) -> Fields[Settings]:
        return name_and_notes()

    def unit_fields(self, catalogue: None) -> Fields[Unit]:
        return FIELDS

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        return Unit(soldiers=(Soldier(leader=True), Soldier()))

    def regions(self, army: Army, index: int, roster: Roster, catalogue: None) -> list[Region]:
        return side_pane(army, index, roster, catalogue)

    def form_context(self, unit: Unit, catalogue: None) -> dict[str, object]:
        return {"classes": CLASSES, "steeds": STEEDS, "recruit": Soldier()}

    def reference_tables(self, catalogue: None) -> list[Table]:
        return _reference(catalogue)
