from django.http import QueryDict

from armybuilder.editing import COPIES, NAME_AND_NOTES, Fields, number, posted_rows
from armybuilder.game import Game
from armybuilder.other_games.common import reminders, side_pane
from armybuilder.reference import Table
from rules import battlelust
from rules.battlelust import CLASSES, STEEDS, Soldier, Unit
from rules.text import listed

FIGURES = ("physique", "initiative", "move", "mastery")
WORDS = ("name", "troop_class", "weapon")


def _soldiers(unit: Unit, posted: QueryDict) -> Unit:
    def soldier(row: dict[str, str]) -> dict[str, object]:
        steed = {"type": row["steed"], "initiative": number(row["steed_initiative"], 0)} if row["steed"] else None
        roles = {role: role in row["role"].split() for role in ("leader", "company_leader")}
        return {
            **{key: row[key] for key in WORDS},
            **{key: number(row[key]) for key in FIGURES},
            **roles,
            "steed": steed,
        }

    rows = posted_rows(posted, "soldier", (*WORDS, *FIGURES, "role", "steed", "steed_initiative"))
    return unit.changed(soldiers=list(map(soldier, rows)))


FIELDS: Fields[Unit] = {**NAME_AND_NOTES, **COPIES, "soldiers": ("the soldiers", _soldiers)}


def _reference(catalogue: None) -> list[Table]:
    company = {
        "A manus": "It usually has 2 to 8 soldiers, and exactly one leader. A human's physique is from 8 to 13.",
        "Classes and steeds": f"A soldier is {listed(CLASSES, 'or')}, and can ride a {listed(STEEDS, 'or')}.",
        "Order of acting": "Mani act from the highest initiative to the lowest. "
        "Ties keep their order in your list, and "
        "a manus with no leader is last.",
        "Our ruling on initiative": "A manus has its leader's, steed included.",
    }
    return [reminders("The company", company), reminders("At the table", battlelust.RULES)]


GAME = Game(
    title=battlelust.TITLE,
    settings=battlelust.ArmySettings,
    army=battlelust.Army,
    unit=Unit,
    card=battlelust.card,
    roster=battlelust.roster,
    templates="battlelust",
    settings_fields=lambda catalogue: NAME_AND_NOTES,
    unit_fields=lambda catalogue: FIELDS,
    blank=lambda army, category, catalogue: Unit(soldiers=(Soldier(leader=True), Soldier())),
    regions=side_pane,
    form_context=lambda unit, catalogue: {"classes": CLASSES, "steeds": STEEDS, "recruit": Soldier()},
    holds="A skirmish game of small bands called mani. Muster holds an outline of it, and works out each soldier's "
    "derived figures and the order in which the mani act.",
    supply="You type each soldier's figures from the game's tables. A new soldier's are only placeholders.",
    reference=_reference,
    noun="company",
    unit_noun="manus",
)
