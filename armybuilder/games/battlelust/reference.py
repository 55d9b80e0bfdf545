"""BattleLust's page of the reference."""

from armybuilder.games.tables import Table, reminders
from rules.engine.battlelust import RULES
from rules.engine.messages import Message
from rules.engine.roster import Term

THE_COMPANY = (
    Term(
        Message("A manus"),
        Message("It usually has 2 to 8 soldiers, and exactly one leader. A human's physique is from 8 to 13."),
    ),
    Term(
        Message("Classes and steeds"),
        Message(
            "A soldier is unarmoured, light, medium, heavy, shortbow or longbow, "
            "and can ride a warhorse, war pony or palfrey."
        ),
    ),
    Term(
        Message("Order of acting"),
        Message(
            "Mani act from the highest initiative to the lowest. "
            "Ties keep their order in your list, and a manus with no leader is last."
        ),
    ),
    Term(
        Message("Our ruling on initiative"),
        Message("A manus has its leader's, steed included."),
    ),
)
ORDERS = (
    Term(
        Message("The orders"),
        Message("Rest, Maneuver, Charge, Fight, Disengage, Rally and Formation."),
    ),
    Term(
        Message("Out of command"),
        Message("A soldier who is out of command rolls his own initiative to act."),
    ),
    Term(
        Message("Critical failures"),
        Message(
            "On a Fight or Charge order, one makes each soldier roll initiative, or retreat until he is rallied: "
            "half a move for a fallback, and a full one for a rout."
        ),
    ),
    Term(
        Message("Shield Wall"),
        Message("It helps against missiles, and dissolves after a turn of melee."),
    ),
    Term(
        Message("Spear Wall"),
        Message(
            "It is up to three deep. Riders cannot engage it, and it can be charged on foot only from a flank. "
            "It dissolves after a turn of melee."
        ),
    ),
)


def tables() -> list[Table]:
    return [
        reminders(Message("The company"), THE_COMPANY),
        reminders(Message("At the table"), RULES),
        reminders(Message("Orders and formations"), ORDERS),
    ]
