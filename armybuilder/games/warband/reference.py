"""The warband's page of the reference."""

from armybuilder.games.tables import Table, reminders
from rules.engine.messages import Message
from rules.engine.roster import Term
from rules.engine.warband import RULES

UNITS = (
    Term(
        Message("The leader"),
        Message("Exactly one unit is the leader, and it has one model. Every other unit has two or more."),
    ),
    Term(
        Message("Abilities"),
        Message(
            "Muster flags an ability that only some of a unit's models have, since some, such as Infiltrate, "
            "then lapse."
        ),
    ),
    *RULES,
    Term(
        Message("Our ruling on saves"),
        Message("Where two saves are as common as each other, the worse comes first."),
    ),
)
SCENARIOS = (
    Term(
        Message("Meeting"),
        Message("A plain fight."),
    ),
    Term(
        Message("Slave Raid"),
        Message(
            'D6 civilians (WS 2, BS 2, S 3, T 3, W 1, I 3, A 1, Ld 6, Sv 5+) stand within 6" of the centre, '
            "placed by the players in turn before they deploy. "
            'The aim is to capture or rescue them, and a model within 2" can lead one.'
        ),
    ),
    Term(
        Message("Assault"),
        Message(
            "The higher-rated warband attacks, from any edges. "
            'The defender sets up within 6" of the centre, with up to four barricades (5+ cover).'
        ),
    ),
)


def tables() -> list[Table]:
    setting_up = Message(
        "The table is 3' to 4' square, the sides begin at least 24\" apart, and there is no turn limit."
    )
    return [
        reminders(Message("Units"), UNITS),
        reminders(Message("Scenarios"), SCENARIOS, note=setting_up),
    ]
