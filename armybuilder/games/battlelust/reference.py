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


def tables() -> list[Table]:
    return [
        reminders(Message("The company"), THE_COMPANY),
        reminders(Message("At the table"), RULES),
    ]
